<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chancelab">
    <comment>Chance Lab experiment</comment>
    <sub-class-of type="application/zip"/>
    <icon name="chancelab"/>
    <glob pattern="*.chancelab"/>
  </mime-type>
</mime-info>
