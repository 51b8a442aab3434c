' Sending a formula's arguments to Python, and converting its result.
Option Explicit
Option Private Module

Public Const MAX_CELLS As Long = ${max_cells}
' A range of up to so many rows is read whole, which is quicker than finding where the data end.
Private Const SHORT_RANGE As Long = 2000
Private Const OUT_OF_MEMORY As Long = 7

Public Function CellResult(ByVal functionName As String, ParamArray arguments() As Variant) As Variant
    Dim packedArguments() As Variant, index As Long, cellCount As Double
    CellResult = CVErr(xlErrValue)
    If StartFailed Then Exit Function
    On Error GoTo Failed
    ReDim packedArguments(0 To UBound(arguments))
    For index = 0 To UBound(arguments)
        If IsObject(arguments(index)) Then
            packedArguments(index) = Packed(arguments(index), cellCount)
        ElseIf Not IsMissing(arguments(index)) Then
            packedArguments(index) = Array(arguments(index))
        End If
    Next index
    CellResult = WithErrors(AskPython("formula", functionName, packedArguments))
    Exit Function
Failed:
    If Err.Number = OUT_OF_MEMORY Then CellResult = CVErr(xlErrNum)
    If StartFailed Then Tell Err.Description
End Function

' A range's values, its true height and its place. Once the running count of cells is past the
' limit, the values are left unread and their size goes instead, for Python to refuse.
Public Function Packed(ByVal area As Range, ByRef cellCount As Double) As Variant
    Dim used As Range
    If area.Areas.Count > 1 Then Err.Raise 5
    Set used = WithoutTail(area)
    cellCount = cellCount + used.CountLarge
    If cellCount > MAX_CELLS Then
        Packed = Array(Empty, area.Rows.Count, area.Row, area.Column, used.Rows.Count, used.Columns.Count)
    Else
        Packed = Array(used.Value2, area.Rows.Count, area.Row, area.Column)
    End If
End Function

' Unused rows are dropped only from the bottom, so that the rows of two ranges still match.
Private Function WithoutTail(ByVal area As Range) As Range
    Dim rowsInUse As Long
    Set WithoutTail = area
    If area.Rows.Count <= SHORT_RANGE Then Exit Function
    With area.Worksheet.UsedRange
        rowsInUse = .Row + .Rows.Count - area.Row
    End With
    If rowsInUse < 2 Then rowsInUse = 2
    If rowsInUse < area.Rows.Count Then Set WithoutTail = area.Resize(rowsInUse)
End Function

' Python cannot send an error value. It sends the error's number as a Long, and all others as Doubles.
Private Function WithErrors(result As Variant) As Variant
    Dim row As Long, column As Long
    If IsArray(result) Then
        For column = LBound(result, 2) To UBound(result, 2)
            For row = LBound(result, 1) To UBound(result, 1)
                If VarType(result(row, column)) = vbLong Then result(row, column) = CVErr(result(row, column))
            Next row
        Next column
    ElseIf VarType(result) = vbLong Then
        result = CVErr(result)
    End If
    WithErrors = result
End Function
