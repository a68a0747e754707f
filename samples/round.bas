10 REM Round
20 REM Frere Jacques in three parts, kept in step by the sound queues
30 MODE 7:VDU 23,1,0;0;0;0;
40 ENVELOPE 1,2,0,0,0,0,0,0,60,-3,-1,-6,120,80
50 ENVELOPE 2,4,1,-1,1,1,2,1,30,-1,-1,-6,100,80
60 DIM pitch%(31),beats%(31),place%(3),due%(3)
70 FOR i%=0 TO 31:READ note$,beats%(i%)
80 pitch%(i%)=29+4*INSTR("g.a.bC.D.EF.G.A",note$)
90 NEXT
100 PRINT TAB(11,2);CHR$(141);CHR$(131);"Frere Jacques"
110 PRINT TAB(11,3);CHR$(141);CHR$(131);"Frere Jacques"
120 FOR voice%=1 TO 3:PRINT TAB(2,4+voice%*3);CHR$(128+voice%);:NEXT
130 REM Each voice rests two bars longer than the last, and all start together
140 FOR voice%=1 TO 3:due%(voice%)=(voice%-1)*16:SOUND &200+voice%,0,0,1+due%(voice%)*5:NEXT
150 REPEAT
160 REM Queue whichever note is due first, so that no voice runs dry
170 voice%=3
180 FOR other%=1 TO 2:IF place%(other%)<32 AND due%(other%)<due%(voice%) THEN voice%=other%
190 NEXT:PROCnote
200 UNTIL place%(3)=32
210 PRINT TAB(0,18);
220 END
230 DEF PROCnote:i%=place%(voice%)
240 SOUND voice%,1+voice% MOD 2,pitch%(i%)+48*(voice% MOD 3),beats%(i%)*5
250 PRINT TAB(4+i%,4+voice%*3);CHR$(255);
260 place%(voice%)=i%+1:due%(voice%)=due%(voice%)+beats%(i%)
270 ENDPROC
280 DATA C,2,D,2,E,2,C,2,C,2,D,2,E,2,C,2
290 DATA E,2,F,2,G,4,E,2,F,2,G,4
300 DATA G,1,A,1,G,1,F,1,E,2,C,2,G,1,A,1,G,1,F,1,E,2,C,2
310 DATA C,2,g,2,C,4,C,2,g,2,C,4
