@echo off
rem Runs Evenstep from the folder that this script was unpacked in. It needs Java 17 or later.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.evenstep.cli.Main %*
exit /b %ERRORLEVEL%
