//! What a reading pays for, beyond what the channel and the model of BASIC say. `listo-workshop fit-repair` fits them.
//!
//! Most weights are in nats. One named `MoreFor` is a share by which another cost is raised, and one named `ChanceOf`
//! is the cost of a chance.

crate::fitted::costs! {
    include_str!("costs.tsv");

    // Misreadings
    /// Of the channel's cost.
    MoreForDoubles,
    /// A letter is read in the other case.
    OtherCase,
    /// OCR favours runs of one kind: digits, capitals or small letters. The mark is of the kind before it and the glyph
    /// is not, or the other way about.
    ReadLikeMarkBefore,
    ReadUnlikeMarkBefore,
    /// The glyph is nowhere read in a long document, so its shape may always be taken for another.
    NeverRead,
    NeverReadOnPage,
    /// OCR puts a space between two letters of a word.
    SpaceInWord,
    SpaceBySign,
    SpaceAtRowBreak,
    LostSpace,
    /// A space is needed where a row ends or a mark was dropped.
    UnseenSpace,
    /// There is a gap, or none, of which the scan says nothing.
    UnseenGap,
    SpaceAfterMnemonic,
    FalseSpaceInData,
    /// The same, between letters of DATA.
    FalseSpaceAmongLetters,
    FalseSpaceInText,
    SpaceAfterFullRow,

    // What a page says
    /// The glyph is one that the page gives as another possibility.
    Listed,
    Unlisted,
    /// For each unit of the page's log odds for the glyph that it read, when another is taken.
    Sureness,
    /// For each unit by which the document makes the misreading cheaper than usual.
    HabitOnPage,
    /// In full if the face has the printed glyph so like this mark that it is never read otherwise.
    AlwaysOnPage,
    DoubleOnGrid,
    LossWithoutCell,

    // Changes to code
    /// In full only for a misreading that the scan seldom makes.
    ChangedToken,
    /// The marks make as good a token of the same kind.
    LikeForLike,
    SuppliedSign,
    SuppliedInGap,
    SuppliedQuote,
    SuppliedQuoteInGap,
    /// After a digit.
    SuppliedCommaInGap,
    DroppedMark,
    /// A line starts or ends on the other side of the assembler's brackets from its neighbour.
    AssemblerMismatch,

    // Changes to text
    /// The mark is plainly out of place.
    ChangedOddMark,
    ChangedMessage,
    /// There the page's own chances guard it.
    ChangedMessageOnGrid,
    ChangedRemark,
    ChangedDatum,
    /// From a string, where stars are decoration.
    DroppedStar,
    UnclosedString,
    /// Where DATA is otherwise all numbers.
    WordInData,
    PaddedDatum,

    // Names and constants
    /// Of the model's cost for which name it is.
    MoreForNames,
    NewName,
    /// An array needs a DIM and a use, so it is never named only once.
    LoneArray,
    /// A whole program never sets a name that it reads.
    Unset,
    UnsetResident,
    Unread,
    UnreadResident,
    DefinedTwice,
    NoSuchLine,
    /// LIST never abbreviates, though people do.
    Abbreviated,
    /// Authors keep to one case more strictly than a scan of their program shows.
    MoreForMnemonicCase,
    /// It follows no pattern.
    ChanceOfOddConstant,
    /// The same, as the first argument of GCOL, MODE, PLOT or the like.
    ChanceOfOddCode,
    /// Such a constant ends in 0.
    RoundConstant,
    /// A token's class within its group owes nothing to its place.
    ChanceOfOddClass,
    /// A variable there is that of an open loop.
    ChanceOfCounterInSubscript,
    ChanceOfCounter,
    /// NEXT names something other than the open loop.
    ChanceOfOtherNext,
    SameArgumentTwice,

    // What parses, but few write
    /// Such as `1*` or `x-x`.
    IdleArithmetic,
    /// The argument of a function of numbers is a comparison, as in `SQR(a=b)`.
    ComparisonAsArgument,
    /// FOR takes the variable of a loop that is still open.
    CounterInUse,
    /// Something other than 0 fills out a VDU 19 or VDU 23.
    OddPadding,
    DigitAsPadding,
    DecimalAddress,
    /// A decimal address is the user's zero page but for its first mark.
    AllButZeroPage,
    /// In a loop.
    FixedSubscript,
    /// As in `x,Y`.
    MixedCases,
    /// As in `INKEYS`.
    AllButDollar,

    // Whole lines
    Faulty,
    MeaninglessSign,
    StrangeCommand,
    IdleCounter,
    /// FOR goes from a constant to the same.
    IdleLoop,
    /// For each neighbouring line of DATA that has the usual number of items, when this has not.
    OtherCountOfData,
    ChangedLineOnPage,
    /// Costs are divided by this before they become chances.
    Temperature,
}

impl Cost {
    /// Another cost, raised by this share.
    pub fn on(self, cost: f32) -> f32 {
        cost * (1.0 + self.weight())
    }

    pub fn chance(self) -> f32 {
        (-self.weight().max(0.0)).exp()
    }
}
