import StayModel

/// Why something in a source can neither be read nor left out without asking.
enum Doubt: Equatable {
    /// The bases are those that its values could be read by: none if it holds no amount.
    case charge(isTax: Bool, isForPets: Bool, bases: [Charge.Basis])
    case discount, otherPrice, rates, extraGuests, priceUnit, roomCount, rule, withdrawal
    case longStayPrice(field: String)
    case misspelt(field: String)
    /// A discount below one, which may be what is taken off or what is left.
    case share(field: String)
    case pricePer(isWeekly: Bool)
    case stayLength(fields: [String])
    /// A count of rooms that may have these bookings taken off already.
    case roomsLeft(bookings: String)
    /// A number beside the amount of this field, which may say where its decimal point is.
    case scale(of: String, field: String)
    /// A length of stay beside the price at this path, which may be the whole stay's.
    case priceForLength(price: String)
    /// A second day in a row that has no end, beside the first day at this path.
    case secondDay(first: String)
    /// The first day of a listing's own row, beside the last at this path.
    case ownDates(end: String)
    case parent, parts, restrictedPlan, seasonPercent, repeats
    /// A party beside the price at this path, which falls as the party grows.
    case priceForHeads(price: String)
    /// It names listings by something other than their ids, and so may bear on any.
    case namedWhole
    /// A fee of this name, which some guests may not owe, at the path of its name.
    case conditionalFee(name: String, path: String, in: Mapping.Part)
    /// A list that could be read as any of these.
    case dates(readableAs: [PartKind])
    case status([String])
    case bookingCodes([String])
    case calendarCodes
    case ruleAmount, ruleMember, entryMember
    /// It is moot among an application's seasons, where one within another wins and any other overlap is asked about.
    case priority

    /// These are about a whole table. A suggestion is a way to read it.
    case table(suggestions: [Mapping.Part])
    case unlinkedTable(suggestions: [Mapping.Part])
    case forbiddenTable, hiddenTables, ownerlessRows
    /// What stands among the settings, with its number if it is a charge.
    case setting(amount: String?, isTax: Bool)

    /// These show only in the values.
    case inclusiveEnds, rivalSeasons, undatedRivals, datesAlone, timesInUTC
    case untoldEnd(ofClosure: Bool)
    case nearID(ListingID, listing: ListingID)

    /// Whether its path is read all the same, as a price has to be for the listing to be shown.
    var isReadMeanwhile: Bool {
        switch self {
        case .pricePer, .roomCount, .priceForHeads: true
        default: false
        }
    }

    /// Whether it bears on the listings that its values name, too.
    var isLink: Bool { self == .parent || self == .parts }

    /// A code of zero says as much as any other.
    var bearsOnZero: Bool {
        switch self {
        case .status, .calendarCodes, .bookingCodes, .roomsLeft: true
        default: false
        }
    }

    /// What keeps every answer right meanwhile, where no whole listing need be closed for that.
    var narrowEffect: String? {
        switch self {
        case .bookingCodes: "every booking blocks its nights"
        case .untoldEnd: "that one night is not sold"
        default: nil
        }
    }
}
