10 REM Weave
20 REM Machine code fills the screen; BASIC then turns the palette
30 MODE 2:VDU 23,1,0;0;0;0;
40 DIM code% 120,shade% 15
50 screen=&70:column=&72:row=&73
60 FOR c%=0 TO 15
70 shade%?c%=3*((c% AND 1)+(c% AND 2)*2+(c% AND 4)*4+(c% AND 8)*8)
80 NEXT
90 FOR pass%=0 TO 2 STEP 2
100 P%=code%
110 [OPT pass%
120 .weave LDA #0:STA screen:STA row
130 LDA #&30:STA screen+1
140 .band LDA #0:STA column
150 .cell LDY #7
160 .dot TYA:ORA row:LSR A:LSR A \ four lines make a square
170 EOR column:LSR A:AND #15:TAX
180 LDA shade%,X:STA (screen),Y
190 DEY:BPL dot
200 CLC:LDA screen:ADC #8:STA screen
210 BCC next:INC screen+1
220 .next INC column:LDA column:CMP #80:BNE cell
230 CLC:LDA row:ADC #8:STA row:BNE band
240 RTS
250 ]
260 NEXT
270 CALL weave
280 turn%=0
290 REPEAT
300 *FX19
310 FOR c%=0 TO 15:VDU 19,c%,VAL(MID$("0044667733115500",(c%+turn%) MOD 16+1,1));0;:NEXT
320 turn%=turn%+1
330 UNTIL INKEY(8)<>-1 OR turn%=200
340 MODE 7:PRINT "That took ";P%-code%;" bytes of machine code."
