//! What each role costs a row, in nats. `listo-workshop fit-layout` fits them.

crate::fitted::costs! {
    include_str!("costs.tsv");

    // A row starts a line
    /// A number is lost from a page, beyond what that costs in text.
    LostFromPage,
    /// It is other than the digits surely seen.
    AgainstThePage,
    DigitAfterNumber,
    /// OCR that loses one number has often lost a whole column.
    AnotherLostNumber,
    FirstIsTen,
    /// 0, 1, 5, 100 or 1000.
    FirstIsUsual,
    /// The most that it costs.
    FirstIsRound,
    FirstIsOdd,
    OpeningAfterProse,
    OpeningAfterCode,
    OutOfOrder,
    ResumingAfterProse,
    EndingUnfinished,

    // Lines for other machines
    ToMarkedAlternatives,
    ToAlternativesWithoutGap,
    ToUnmarkedAlternatives,
    FromAlternatives,

    // A row continues a line, after a row that is...
    AfterBareNumber,
    /// For each unit of its unlikeness to a statement.
    StatementAfterBareNumber,
    AfterBackslash,
    AfterFullRow,
    AfterNearlyFullRow,
    AfterNearlyFullUnfinished,
    AfterShortRow,
    AfterShortUnfinished,
    AfterShortRemark,

    // ...and is itself
    WordsInString,
    WordsInRemark,
    /// It has a quote or REM, or is in the listing's type.
    ProseLikeCode,
    Prose,
    WordsAfterFullRow,
    Words,
    NumberedRow,
    /// Its keyword may be another machine's.
    NumberAndWord,
    NumberAndKeyword,
    LikenessToNumber,
    StatementWithoutColon,

    // A row is dropped
    /// It is in the listing's type.
    PrintInListing,
    WordsOutside,
    WordsInListing,
    LineInListing,
    LineOutside,
    CodeInListing,
    CodeOutside,
    ScrapOutside,
    NumberInListing,
    SpeckInListing,
    ScrapInListing,
    /// There is no prose for it to belong to.
    AmidCode,
    OtherType,
    LeavingListing,
    LeavingUnfinished,
}
