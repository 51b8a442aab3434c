' Every call to Windows. The W functions take Unicode, which VBA's own MsgBox and ChDir do not.
Option Explicit
Option Private Module

Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal path As LongPtr) As LongPtr
Private Declare PtrSafe Function GetCurrentDirectoryW Lib "kernel32" (ByVal size As Long, ByVal buffer As LongPtr) As Long
Private Declare PtrSafe Function SetCurrentDirectoryW Lib "kernel32" (ByVal path As LongPtr) As Long
Private Declare PtrSafe Function GetPrivateProfileStringW Lib "kernel32" (ByVal section As LongPtr, ByVal key As LongPtr, ByVal fallback As LongPtr, ByVal buffer As LongPtr, ByVal size As Long, ByVal path As LongPtr) As Long
Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, ByVal message As LongPtr, ByVal caption As LongPtr, ByVal style As Long) As Long

#If Win64 Then
    Private Const DLL_SETTING As String = "dll64"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-${xlwings_version}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#Else
    Private Const DLL_SETTING As String = "dll32"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-${xlwings_version}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#End If

Private Const START_IF_NEEDED As Long = 1
Private Const BUFFER_SIZE As Long = 32767

' Python's COM server, or Nothing and the reason why it will not start.
' xlwings's DLL takes its command line as ANSI, which cannot spell every folder. So the command
' names no folder, and Python's is made the current one while it starts. That also stops Python
' from importing anything from the open workbook's folder.
Public Function RunningServer(ByRef reason As String) As Object
    Dim dll As String, folder As String, commandLine As String, previous As String, result As Variant
    dll = Setting(DLL_SETTING)
    folder = Setting("folder")
    commandLine = Setting("command")
    On Error GoTo Refused
    previous = CurrentFolder()
    If LoadLibraryW(StrPtr(dll)) = 0 Then
        reason = "Windows error " & Err.LastDllError & " on loading " & dll
    ElseIf SetCurrentDirectoryW(StrPtr(folder)) = 0 Then
        reason = "Windows error " & Err.LastDllError & " on entering " & folder
    ElseIf XLPyDLLActivateAuto(result, commandLine, START_IF_NEEDED) = 0 Then
        Set RunningServer = result
    Else
        reason = Split(result, "Command:")(0) ' What follows is our own command line.
    End If
Done:
    On Error Resume Next
    SetCurrentDirectoryW StrPtr(previous)
    Exit Function
Refused:
    reason = "VBA error " & Err.Number & ": " & Err.Description
    Resume Done
End Function

Public Function RememberedLanguage() As String
    Dim section As String, key As String, path As String, buffer As String, length As Long
    section = "corrreg"
    key = "language"
    path = Setting("settings")
    buffer = Space$(BUFFER_SIZE)
    length = GetPrivateProfileStringW(StrPtr(section), StrPtr(key), 0, StrPtr(buffer), BUFFER_SIZE, StrPtr(path))
    RememberedLanguage = Left$(buffer, length)
End Function

' In a hidden Excel, a message box would wait for a click that never comes.
Public Sub Tell(ByVal message As String)
    Dim caption As String
    On Error Resume Next ' It is called from error handlers, which cannot catch a second error.
    If Not Application.Visible Then Exit Sub
    caption = "corrreg"
    MessageBoxW Application.Hwnd, StrPtr(message), StrPtr(caption), vbInformation
End Sub

Public Function Confirmed(ByVal question As String) As Boolean
    Dim caption As String, style As Long
    caption = "corrreg"
    style = vbYesNo + vbExclamation + vbDefaultButton2
    Confirmed = (MessageBoxW(Application.Hwnd, StrPtr(question), StrPtr(caption), style) = vbYes)
End Function

Private Function CurrentFolder() As String
    Dim buffer As String, length As Long
    buffer = Space$(BUFFER_SIZE)
    length = GetCurrentDirectoryW(BUFFER_SIZE, StrPtr(buffer))
    CurrentFolder = Left$(buffer, length)
End Function
