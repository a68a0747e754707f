10 REM Teletext
20 REM A page of double height, colour and block graphics
30 MODE 7:VDU 23,1,0;0;0;0;
40 FOR y%=0 TO 1
50 PRINT TAB(0,y%);CHR$(132);CHR$(157);CHR$(131);CHR$(141);"  LISTOFAX    Today's tides"
60 NEXT
70 FOR y%=3 TO 16:VDU 31,0,y%,147-3*(y%>7)+2*(y%>13):NEXT
80 DIM bit% 5:FOR i%=0 TO 5:READ bit%?i%:NEXT
90 DATA 16,64,4,8,1,2
100 FOR y%=14 TO 16:PRINT TAB(1,y%);STRING$(39,CHR$(255));:NEXT
110 FOR x%=0 TO 77:PROCcolumn(x%,9,14+5*SIN(x%/6)):NEXT
120 FOR x%=-5 TO 5:r%=SQR(30-x%*x%):PROCcolumn(62+x%,34-r%,34+r%):NEXT
130 FOR y%=18 TO 20:READ port$,high$
140 PRINT TAB(1,y%);CHR$(134);port$;STRING$(28-LEN(port$),".");CHR$(135);high$
150 NEXT
160 PRINT TAB(9,22);CHR$(136);CHR$(130);"Press any key";
170 key%=GET
180 END
190 DATA Acorn Quay,06:42,Byte Bay,07:15,Port Serial,08:03
200 DEF PROCcolumn(x%,low%,high%)
210 REM Each cell holds six blocks, two across and three down
220 LOCAL A%,Y%
230 FOR Y%=low% TO high%
240 A%=HIMEM+(16-Y% DIV 3)*40+1+x% DIV 2
250 ?A%=?A% OR 160 OR bit%?(Y% MOD 3*2+x% MOD 2)
260 NEXT
270 ENDPROC
