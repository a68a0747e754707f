10 REM Teletext
20 REM A page of double height, colour and block graphics
30 MODE 7:VDU 23,1,0;0;0;0;
40 FOR y%=0 TO 1
50 PRINT TAB(0,y%);CHR$(132);CHR$(157);CHR$(131);CHR$(141);"  LISTOFAX    Today's tides"
60 NEXT
70 FOR y%=3 TO 16:VDU 31,0,y%,147-3*(y%>7)+2*(y%>13):NEXT
80 FOR x%=0 TO 77
90 FOR y%=0 TO 13+7*SIN(x%/6):PROCdot(x%,y%):NEXT
100 NEXT
110 FOR a=0 TO 6.2 STEP 0.15:FOR r%=1 TO 5
120 PROCdot(62+r%*COS(a)+0.5,34+r%*SIN(a)+0.5)
130 NEXT:NEXT:PROCdot(62,34)
140 FOR y%=18 TO 20:READ port$,high$
150 PRINT TAB(1,y%);CHR$(134);port$;STRING$(28-LEN(port$),".");CHR$(135);high$
160 NEXT
170 PRINT TAB(9,22);CHR$(136);CHR$(130);"Press any key";
180 key%=GET
190 END
200 DATA Acorn Quay,06:42,Byte Bay,07:15,Port Serial,08:03
210 DEF PROCdot(x%,y%)
220 REM Each cell holds six blocks; the last is bit 6, not bit 5
230 LOCAL at%,bit%
240 at%=HIMEM+(16-y% DIV 3)*40+1+x% DIV 2
250 bit%=2^((2-y% MOD 3)*2+x% MOD 2):IF bit%=32 THEN bit%=64
260 ?at%=?at% OR 160 OR bit%
270 ENDPROC
