10 REM Minefield
20 REM Sweep up the mines. Your assistant mirrors every move, unprotected
30 MODE 5:VDU 23,1,0;0;0;0;19,2,2;0;
40 VDU 23,224,0,0,24,60,126,126,0,0,23,225,60,66,153,165,165,153,66,60
50 VDU 23,226,24,24,126,153,24,36,36,102,23,227,153,90,36,195,195,36,90,153
60 ENVELOPE 1,2,0,0,0,0,0,0,126,-3,0,-3,126,0
70 DIM mine%(15,21):best%=0
80 REPEAT
90 PROCtitle
100 score%=0:lives%=3:level%=0
110 REPEAT
120 level%=level%+1:PROClay
130 REPEAT PROCkeys:PROCclock:UNTIL left%=0 OR lives%=0
140 IF lives%>0 THEN PROCbonus
150 UNTIL lives%=0
160 IF score%>best% THEN best%=score%
170 PROCstatus:COLOUR 3:PRINT TAB(5,29);"GAME OVER":PROCwait(200)
180 UNTIL FALSE
190 DEF PROCtitle
200 CLS:COLOUR 1:PRINT TAB(5,3);"MINEFIELD":COLOUR 3
210 PRINT ''" ";CHR$(225);" lifts the mines."'" ";CHR$(226);" mirrors you, and"'"   must miss them."
220 PRINT ''" Z X  left, right"'" : /  up, down"''" or the arrow keys"
230 COLOUR 2:PRINT ''" Best score ";best%''" Press SPACE"
240 REPEAT UNTIL INKEY(-99)
250 seed=RND(-1-TIME DIV 100)
260 ENDPROC
270 DEF PROClay
280 REM No mine faces another, so every field can be cleared
290 LOCAL i%
300 CLS:GCOL 0,2:MOVE 120,900:DRAW 1152,900:DRAW 1152,188:DRAW 120,188:DRAW 120,900
310 left%=4+level%*2:IF left%>40 THEN left%=40
320 FOR i%=1 TO left%
330 REPEAT x%=RND(16)-1:y%=RND(20)
340 UNTIL mine%(x%,y%)=0 AND mine%(15-x%,21-y%)=0
350 mine%(x%,y%)=TRUE:PROCput(x%,y%,2,224)
360 NEXT
370 PROCstart
380 ENDPROC
390 DEF PROCstart
400 x%=0:y%=0:limit%=TIME+3000+left%*300:shown%=-1
410 PROCpair(225,226):PROCstatus
420 ENDPROC
430 DEF PROCkeys
440 LOCAL u%,v%
450 u%=(INKEY(-98) OR INKEY(-26))-(INKEY(-67) OR INKEY(-122))
460 v%=(INKEY(-73) OR INKEY(-58))-(INKEY(-105) OR INKEY(-42))
470 IF x%+u%<0 OR x%+u%>15 THEN u%=0
480 IF y%+v%<0 OR y%+v%>21 THEN v%=0
490 IF u%=0 AND v%=0 THEN ENDPROC
500 PROCpair(32,32):x%=x%+u%:y%=y%+v%:PROCpair(225,226)
510 IF mine%(x%,y%) THEN PROClift
520 IF mine%(15-x%,21-y%) THEN PROCblast
530 PROCwait(8)
540 ENDPROC
550 DEF PROClift
560 mine%(x%,y%)=0:left%=left%-1:score%=score%+10*level%
570 SOUND 1,-12,160,2:PROCstatus
580 ENDPROC
590 DEF PROCblast
600 mine%(15-x%,21-y%)=0:left%=left%-1
610 PROCput(15-x%,21-y%,1,227):SOUND 0,1,6,15:PROClose
620 ENDPROC
630 DEF PROClose
640 lives%=lives%-1:PROCwait(120):PROCpair(32,32)
650 IF lives%>0 THEN PROCstart ELSE PROCsweep
660 ENDPROC
670 DEF PROCsweep
680 FOR x%=0 TO 15:FOR y%=0 TO 21:mine%(x%,y%)=0:NEXT:NEXT
690 ENDPROC
700 DEF PROCclock
710 IF lives%=0 OR (limit%-TIME) DIV 100=shown% THEN ENDPROC
720 shown%=(limit%-TIME) DIV 100
730 COLOUR 3:PRINT TAB(2,27);"Time ";shown%;" "
740 IF shown%<=0 THEN SOUND 1,-15,10,12:PROClose
750 ENDPROC
760 DEF PROCbonus
770 score%=score%+shown%:PROCstatus
780 COLOUR 3:PRINT TAB(3,29);"FIELD CLEARED"
790 FOR i%=0 TO 4:SOUND 1,-12,101+i%*12,2:NEXT:PROCwait(150)
800 ENDPROC
810 DEF PROCstatus
820 COLOUR 3:PRINT TAB(2,2);"Score ";score%;TAB(15,2);LEFT$(STRING$(lives%,CHR$(226))+"   ",3)
830 PRINT TAB(10,27);"Mines ";left%;" "
840 ENDPROC
850 DEF PROCpair(you%,friend%)
860 PROCput(x%,y%,1,you%):PROCput(15-x%,21-y%,3,friend%)
870 ENDPROC
880 DEF PROCput(u%,v%,ink%,shape%)
890 VDU 17,ink%,31,u%+2,v%+4,shape%
900 ENDPROC
910 DEF PROCwait(time%)
920 time%=TIME+time%:REPEAT UNTIL TIME>time%
930 ENDPROC
