; For one user, with no administrator. build.py gives FILES, VERSION and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
Name "nahgui"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\nahgui"

!include MUI2.nsh
!include LogicLib.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\nahgui"
!define PROJECT "Software\Classes\nahgui.project"
!define WINDOW "$INSTDIR\python\pythonw.exe"

!define MUI_ICON "${FILES}/nahgui.ico"
!define MUI_UNICON "${FILES}/nahgui.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-I -m nahgui"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Spared)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish

!macro Message name english spanish
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SPANISH} "${spanish}"
!macroend
!insertmacro Message Welcome \
  "This installs nahgui for you alone. It needs no network and no administrator, and leaves your projects as they are." \
  "Esto instala nahgui solo para ti. No necesita internet ni permisos de administrador, y no toca tus proyectos."
!insertmacro Message Spared "This removes nahgui. Your projects stay." "Esto quita nahgui. Tus proyectos se conservan."
!insertmacro Message Running "nahgui is open. Close it, and try again." "nahgui está abierto. Ciérralo y vuelve a intentarlo."
!insertmacro Message Compiling \
  "Preparing nahgui for this computer. This takes a few minutes." \
  "Preparando nahgui para esta computadora. Tarda unos minutos."
!insertmacro Message Project "nahgui project" "Proyecto de nahgui"

; Only the folder that this installer made. A library that is in use cannot be opened for writing.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "$INSTDIR\python\python311.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python311.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      RMDir /r "$INSTDIR\python"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}/python"
  File "${FILES}/nahgui.ico" "${FILES}/nahgui.cmd" "${FILES}/NOTICES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\nahgui.lnk" "${WINDOW}" "-I -m nahgui" "$INSTDIR\nahgui.ico"

  WriteRegStr HKCU "Software\Classes\.nahgui" "" "nahgui.project"
  WriteRegStr HKCU "${PROJECT}" "" "$(Project)"
  WriteRegStr HKCU "${PROJECT}\DefaultIcon" "" "$INSTDIR\nahgui.ico"
  WriteRegStr HKCU "${PROJECT}\shell\open\command" "" '"${WINDOW}" -I -m nahgui open "%1"'
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
  WriteRegStr HKCU "${UNINSTALL}" DisplayName "nahgui"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\nahgui.ico"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1

  DetailPrint "$(Compiling)"
  ; If these fail, each module and algorithm is compiled at its first use.
  ; In one process: compileall's pool can hang under Wine.
  nsExec::Exec '"$INSTDIR\python\python.exe" -I -m compileall -qq "$INSTDIR\python\Lib"'
  Pop $0
  nsExec::Exec '"$INSTDIR\python\python.exe" -I -m nahgui prepare'
  Pop $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\nahgui.ico"
  Delete "$INSTDIR\nahgui.cmd"
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  RMDir /r "$LOCALAPPDATA\nahgui\Cache\numba"
  Delete "$SMPROGRAMS\nahgui.lnk"
  DeleteRegKey HKCU "Software\Classes\.nahgui"
  DeleteRegKey HKCU "${PROJECT}"
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
