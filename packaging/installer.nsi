; The per-user installer. windows.py defines VERSION, FOLDER, ICON, REMOVALS and OUTPUT.
Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "ID3 Desk"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ID3Desk"
!define CLASSES "Software\Classes"
!define KIND "ID3Desk.Project"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\ID3Desk.exe"
!define MUI_PAGE_CUSTOMFUNCTION_PRE RequireWindows
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Project ${LANG_ENGLISH} "${NAME} project"
LangString Project ${LANG_SIMPCHINESE} "${NAME} 项目"
LangString Running ${LANG_ENGLISH} "${NAME} is running. Close it, and try again."
LangString Running ${LANG_SIMPCHINESE} "${NAME} 正在运行。请先关闭它，然后重试。"
LangString TooOld ${LANG_ENGLISH} "${NAME} needs 64-bit Windows 10 (version 1809) or later, and this Windows is too old or is 32-bit. Nothing was installed."
LangString TooOld ${LANG_SIMPCHINESE} "${NAME} 需要 64 位的 Windows 10（1809 版）或更新的系统，本机的 Windows 版本过旧或是 32 位，因此没有安装。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The ${NAME} authors"

; Qt would only fail to load, naming a library. A page is used since .onInit has no language yet.
Function RequireWindows
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} 17763
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    SetErrorLevel 3
    Quit
  ${EndIf}
FunctionEnd

; A running program cannot be opened for writing, and would be left half replaced.
!macro RequireClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Section
  Call RequireWindows ; A silent install has no pages.
  !insertmacro RequireClosed ID3Desk.exe
  !insertmacro RequireClosed id3desk-cli.exe
  ; An earlier version's files go first, by that version's own list.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
  ${AndIf} ${FileExists} "$INSTDIR\ID3Desk.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\ID3Desk.exe"

  WriteRegStr HKCU "${CLASSES}\.id3" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\.id3a" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "$(Project)"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\ID3Desk.exe,0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\ID3Desk.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\ID3Desk.exe"
  WriteRegStr HKCU "${ENTRY}" Publisher "${NAME}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RequireClosed ID3Desk.exe
  !insertmacro RequireClosed id3desk-cli.exe
  !include /CHARSET=UTF8 "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  ; If a copy has been installed elsewhere since, these are that copy's.
  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.id3" ""
    ${If} $0 == "${KIND}"
      DeleteRegValue HKCU "${CLASSES}\.id3" ""
      DeleteRegKey /ifempty HKCU "${CLASSES}\.id3"
    ${EndIf}
    ReadRegStr $0 HKCU "${CLASSES}\.id3a" ""
    ${If} $0 == "${KIND}"
      DeleteRegValue HKCU "${CLASSES}\.id3a" ""
      DeleteRegKey /ifempty HKCU "${CLASSES}\.id3a"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    DeleteRegKey HKCU "${ENTRY}"
    ${RefreshShellIcons}
  ${EndIf}
SectionEnd
