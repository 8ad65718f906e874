"""What the window holds: the workbench, its background jobs and the preferences."""
