10 REM Kaleidoscope
20 REM Two mirrors at 45 degrees show one slice of the end eight times
30 MODE 1:VDU 23,1,0;0;0;0;
40 beads%=110:bars%=7:size%=420
50 DIM far%(beads%),turn%(beads%),ink%(beads%)
60 tube%=0:tilt%=0:auto%=FALSE
70 VDU 19,2,6;0;19,3,3;0;29,640;560;
80 PRINT TAB(10,14);"Shaking the beads...":PROCtumble
90 REPEAT
100 PROCdraw
110 IF auto% THEN auto%=INKEY(150)=-1
120 IF auto% THEN key$=MID$("TEEW",RND(4),1) ELSE key$=FNchoice
130 IF key$="T" OR key$="W" THEN tube%=(tube%+45) MOD 360
140 IF key$="E" THEN tilt%=tilt%+10
150 IF key$="W" THEN tilt%=tilt%+45
160 IF key$="R" THEN auto%=TRUE
170 IF tilt%>85 THEN tilt%=20:PROCtumble
180 UNTIL key$="Q"
190 MODE 7:PRINT "Goodbye."
200 END
210 DEF FNchoice
220 LOCAL k$
230 COLOUR 2:PRINT TAB(3,30);"Turn the Tube, End or Whole thing,"
240 PRINT TAB(7,31);"turn at Random, or Quit?";
250 REPEAT k$=CHR$(GET AND 223):UNTIL INSTR("TEWRQ",k$)
260 =k$
270 DEF PROCtumble
280 REM The pieces fall into a heap that leaves the top of the end bare
290 LOCAL item%
300 FOR item%=0 TO beads%
310 REPEAT far%(item%)=SQR(RND(1))*(size%-30):turn%(item%)=RND(360)-1
320 UNTIL far%(item%)*SIN(RAD(turn%(item%)))<size%*0.6
330 ink%(item%)=RND(3)
340 NEXT
350 SOUND 0,-9,4,2
360 ENDPROC
370 DEF PROCdraw
380 LOCAL item%,angle%,half%
390 CLS:GCOL 0,3:MOVE size%,0
400 FOR angle%=10 TO 360 STEP 10:DRAW size%*COS(RAD(angle%)),size%*SIN(RAD(angle%)):NEXT
410 FOR item%=0 TO bars%*2-2 STEP 2
420 PROCbar(item%,item%+1)
430 NEXT
440 FOR item%=bars%*2 TO beads%
450 angle%=FNslice(item%):half%=10+item% MOD 4*6
460 IF angle%<45 THEN GCOL 0,ink%(item%):PROCbead(FNeast(item%),FNnorth(item%),half%)
470 NEXT
480 ENDPROC
490 DEF FNslice(item%)=(turn%(item%)+tilt%+450-tube%) MOD 360
500 DEF FNeast(item%)=far%(item%)*COS(RAD(FNslice(item%)))
510 DEF FNnorth(item%)=far%(item%)*SIN(RAD(FNslice(item%)))
520 DEF PROCbead(east%,north%,half%)
530 PROCeight(east%-half%,north%,east%,north%+half%,east%,north%-half%,east%+half%,north%)
540 ENDPROC
550 DEF PROCbar(head%,tail%)
560 REM Only the part between the mirrors is seen
570 LOCAL u,v,w,h,d,first,last
580 u=FNeast(head%):v=FNnorth(head%):w=FNeast(tail%)-u:h=FNnorth(tail%)-v:last=1
590 PROCmirror(v,h):PROCmirror(u-v,w-h)
600 IF first>=last THEN ENDPROC
610 u=u+w*first:v=v+h*first:w=w*(last-first):h=h*(last-first)
620 d=9/SQR(w*w+h*h+1):GCOL 0,ink%(head%)
630 PROCeight(u-h*d,v+w*d,u+h*d,v-w*d,u+w-h*d,v+h+w*d,u+w+h*d,v+h-w*d)
640 ENDPROC
650 DEF PROCmirror(gap,change)
660 IF gap<0 AND gap+change<=0 THEN last=0:ENDPROC
670 IF gap<0 THEN IF -gap/change>first THEN first=-gap/change
680 IF gap+change<0 THEN IF -gap/change<last THEN last=-gap/change
690 ENDPROC
700 DEF PROCeight(A%,B%,C%,D%,E%,F%,G%,H%)
710 LOCAL S%,T%
720 FOR S%=-1 TO 1 STEP 2:FOR T%=-1 TO 1 STEP 2
730 MOVE S%*A%,T%*B%:MOVE S%*C%,T%*D%:PLOT 85,S%*E%,T%*F%:PLOT 85,S%*G%,T%*H%
740 MOVE S%*B%,T%*A%:MOVE S%*D%,T%*C%:PLOT 85,S%*F%,T%*E%:PLOT 85,S%*H%,T%*G%
750 NEXT:NEXT
760 ENDPROC
