@echo off
rem Runs Evenstep from the folder that this script was unpacked in. It needs Java 17 or later.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "COLLECTOR=Serial"
if /i "%~1"=="serve" set "COLLECTOR=G1"
if /i "%~1"=="load" set "COLLECTOR=Parallel"
"%JAVA%" -XX:+Use%COLLECTOR%GC --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.evenstep.cli.Main %*
exit /b %ERRORLEVEL%
