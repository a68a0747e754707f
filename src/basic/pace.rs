//! What each piece of the interpreter's work costs on a real Model B, in cycles of its 2 MHz clock.
//!
//! The figures are a least-squares fit to the timings of small programs. Arithmetic is costed by `number`, and the
//! work of the OS by `os`.

// Moving through the text.
pub const STATEMENT: u64 = 100;
pub const NEW_LINE: u64 = 60;
pub const SPACE: u64 = 16;
pub const EMPTY_STATEMENT: u64 = 172;
pub const SKIP_LINE: u64 = 10;
pub const SKIPPED_BYTE: u64 = 11;
pub const FALSE_IF_BYTE: u64 = 16;

// Searching.
pub const RECORD_PASSED: u64 = 45;
pub const NAME_COMPARED: u64 = 20;
pub const NAME_BYTE: u64 = 25;
pub const CREATE: u64 = 500;
pub const NAME_CREATED: u64 = 60;
pub const LINE_PASSED: u64 = 35;
pub const NEAR_LINE_PASSED: u64 = 45;
pub const LINE_SEARCHED: u64 = 50;
pub const DEFINITION_PASSED: u64 = 80;

// Operands.
pub const EXPRESSION: u64 = 130;
pub const NUMBER: u64 = 70;
pub const HEX: u64 = 80;
pub const HEX_DIGIT: u64 = 130;
pub const LITERAL: u64 = 80;
pub const LITERAL_BYTE: u64 = 22;
pub const RESIDENT: u64 = 70;
pub const VARIABLE: u64 = 170;
pub const TYPE_SUFFIX: u64 = 10;
pub const LOAD_INT: u64 = 110;
pub const LOAD_REAL: u64 = 150;
pub const LOAD_STRING: u64 = 110;
pub const ELEMENT: u64 = 300;
pub const MULTIDIMENSIONAL: u64 = 100;
pub const SUBSCRIPT: u64 = 500;
pub const INDIRECTION: u64 = 70;
pub const DYADIC: u64 = 200;
pub const BYTE_SAVING: u64 = 20;
pub const BRACKETS: u64 = 50;
pub const COMMA: u64 = 40;
pub const KEYWORD: u64 = 70;
pub const PSEUDO_VARIABLE: u64 = 30;

// Operators.
pub const HOLD_INT: u64 = 120;
pub const HOLD_REAL: u64 = 170;
pub const HOLD_STRING: u64 = 120;
pub const STRING_BYTE: u64 = 15;
pub const LOGIC: u64 = 120;
pub const ADD_INT: u64 = 60;
pub const MULTIPLY_INT: u64 = 300;
pub const MULTIPLY_LARGE: u64 = 200;
pub const MULTIPLIER_BIT: u64 = 40;
pub const DIVIDE_INT: u64 = 1200;
pub const DIVIDEND_BIT: u64 = 50;
pub const COMPARE_INT: u64 = 120;
pub const ADD_REAL: u64 = 50;
pub const MULTIPLY_REAL: u64 = 50;
pub const DIVIDE_REAL: u64 = 50;
pub const POWER: u64 = 50;
pub const COMPARE_REAL: u64 = 150;
pub const MIXED: u64 = 100;
pub const JOIN: u64 = 60;
pub const COMPARE_STRING: u64 = 100;
pub const COMPARED_BYTE: u64 = 20;

// Functions.
pub const NEGATE: u64 = 50;
pub const UNARY: u64 = 40;
pub const NOT: u64 = 80;
pub const FUNCTION: u64 = 30;
pub const RND: u64 = 30;
pub const RND_ARGUMENT: u64 = 60;
pub const STRING_TO_NUMBER: u64 = 40;
pub const VAL: u64 = 60;
pub const CHR: u64 = 40;
pub const LEFT: u64 = 40;
pub const RIGHT: u64 = 40;
pub const MID: u64 = 150;
pub const STRING: u64 = 100;
pub const STRING_REPEAT: u64 = 15;
pub const REPEATED_BYTE: u64 = 22;
pub const INSTR: u64 = 150;
pub const INSTR_STEP: u64 = 40;
pub const STR: u64 = 60;
pub const EVAL: u64 = 300;
pub const EVAL_BYTE: u64 = 150;
pub const EVAL_CAPITAL: u64 = 1000;
pub const OS_FUNCTION: u64 = 50;
pub const POINT: u64 = 100;

// Statements.
pub const ASSIGN: u64 = 200;
pub const STORE_INT: u64 = 60;
pub const STORE_REAL: u64 = 100;
pub const STORE_STRING: u64 = 100;
pub const IF: u64 = 40;
pub const FALSE_IF: u64 = 10;
pub const THEN: u64 = 10;
pub const GOTO: u64 = 150;
pub const IMPLIED_GOTO: u64 = 50;
pub const RETURN: u64 = 100;
pub const FIND_LINE: u64 = 100;
pub const GOSUB: u64 = 100;
pub const ON: u64 = 100;
pub const ON_BYTE: u64 = 25;
pub const FOR: u64 = 400;
pub const FOR_REAL: u64 = 300;
pub const DEFAULT_STEP: u64 = 50;
pub const STEP: u64 = 30;
pub const NEXT_INT: u64 = 240;
pub const NEXT_REAL: u64 = 500;
pub const NEXT_NAME: u64 = 30;
pub const REPEAT: u64 = 30;
pub const UNTIL: u64 = 80;
pub const CALL_ROUTINE: u64 = 400;
pub const CALL_FN: u64 = 20;
pub const SAVED_STACK_BYTE: u64 = 30;
pub const PARAMETERS: u64 = 200;
pub const PARAMETER: u64 = 500;
pub const SAVE_INT: u64 = 400;
pub const SAVE_REAL: u64 = 500;
pub const SAVE_STRING: u64 = 400;
pub const LOCAL: u64 = 100;
pub const READ_STRING: u64 = 100;
pub const READ: u64 = 250;
pub const RESTORE: u64 = 40;
pub const DIM: u64 = 900;
pub const DIM_ARRAY: u64 = 400;
pub const DIM_BYTE: u64 = 18;
pub const CLEAR: u64 = 1400;
pub const PRINT: u64 = 50;
pub const PRINT_ITEM: u64 = 150;
pub const PRINT_SEPARATOR: u64 = 50;
pub const PRINTED_BYTE: u64 = 45;
pub const TAB: u64 = 80;
pub const VDU_ITEM: u64 = 70;
pub const GRAPHICS: u64 = 50;
pub const WRITTEN_BYTE: u64 = 12;
pub const OS_STATEMENT: u64 = 50;
pub const ARGUMENT: u64 = 100;
pub const PLOT: u64 = 50;
pub const SOUND_ITEM: u64 = 30;
pub const CALL: u64 = 200;
pub const CALL_PARAMETER: u64 = 100;
pub const USR: u64 = 100;
pub const CHANNEL: u64 = 80;
pub const ERROR: u64 = 400;
pub const ERROR_BYTE: u64 = 30;
pub const DEFAULT_HANDLER: u64 = 3000;
pub const ASSEMBLE: u64 = 900;
pub const ASSEMBLER_ENTRY: u64 = 100;
pub const MNEMONIC: u64 = 500;
pub const LABEL: u64 = 200;
pub const LISTED_BYTE: u64 = 300;
