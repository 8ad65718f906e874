; Installs for the present user, with no administrator's rights. /S is silent; /D=FOLDER chooses where.
; windows_installer.py defines BUNDLE, ICON, OUTPUT and VERSION.

; The lab is 64-bit. So is its installer, where NSIS can make one.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\Chance Lab.exe"
!define SHORTCUT "$SMPROGRAMS\Chance Lab.lnk"
!define KIND "ChanceLab.Experiment"
!define KIND_KEY "Software\Classes\${KIND}"
!define SUFFIX_KEY "Software\Classes\.chancelab"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ChanceLab"

Name "Chance Lab"
BrandingText "Chance Lab ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Chance Lab"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
  MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
  SetErrorLevel 2
  Abort "${reason}"
!macroend

; Windows lets nobody write to a program that is running.
!macro RefuseIfRunning program
  ${If} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${If} ${Errors}
      !insertmacro Refuse "Chance Lab is running, or its folder is read-only. Close it and try again."
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

; Only the bundle's own files: someone may have saved work in this folder.
!macro RemoveBundle
  !insertmacro RefuseIfRunning "${PROGRAM}"
  !insertmacro RefuseIfRunning "$INSTDIR\chancelab.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\chancelab_resources\*.*"
    RMDir /r "$INSTDIR\_internal"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\chancelab.exe"
    Delete "$INSTDIR\README.txt"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  ${EndIf}
!macroend

!macro AnnounceAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveBundle
  ${If} ${FileExists} "$INSTDIR\_internal\*.*"
    !insertmacro Refuse "That folder holds another program. Choose an empty one."
  ${EndIf}
  ClearErrors
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ${If} ${Errors}
    !insertmacro Refuse "The files could not be written to $INSTDIR."
  ${EndIf}
  CreateShortcut "${SHORTCUT}" "${PROGRAM}"

  WriteRegStr HKCU "${SUFFIX_KEY}" "" "${KIND}"
  WriteRegStr HKCU "${KIND_KEY}" "" "Chance Lab experiment"
  WriteRegStr HKCU "${KIND_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${KIND_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro AnnounceAssociations

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Chance Lab"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveBundle
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"

  ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${SUFFIX_KEY}"
  ${EndIf}
  DeleteRegKey HKCU "${KIND_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro AnnounceAssociations
SectionEnd
