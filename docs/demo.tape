# make recording
Output docs/demo.gif
Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set Width 870
Set Height 490
Set Padding 10
Set Framerate 12
Env LANG "C.UTF-8"

Type "gpuwhy --demo hybrid-laptop"
Enter
Sleep 1.2s
Enter
Sleep 5s
Up@200ms 3
Sleep 3s
Down@200ms 3
Sleep 3s
