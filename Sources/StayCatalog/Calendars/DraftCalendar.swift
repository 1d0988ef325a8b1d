import StayModel
import StayRules

/// What a calendar entry or a booking names, and what it is beyond its rules.
struct EntryTarget: Hashable {
    /// Rows wait for their listings in a few bytes each, so the one number that any of these has is kept as the entry's price.
    enum Use: Hashable {
        case rules
        case rate(Rate.Kind, guests: Int)
        /// A count that has the bookings taken off already.
        case roomsLeft
        /// A booking, until its expiry.
        case hold

        /// For a party of up to so many, unless it names one already. Zero is any.
        func with(guests: Int) -> Use {
            switch self {
            case .rules where guests > 0: .rate(.price, guests: guests)
            case .rate(let kind, guests: 0): .rate(kind, guests: guests)
            default: self
            }
        }
    }

    var room: ListingID?
    var plan: ListingID?
    var unit: ListingID?
    var use = Use.rules

    func with(_ use: Use) -> EntryTarget { EntryTarget(room: room, plan: plan, unit: unit, use: use) }
}

/// Calendar entries and bookings as a source gives them, before they go to the room types and plans that they name.
struct DraftCalendar {
    struct Entries {
        private(set) var all: [CalendarEntry] = []
        /// By place in `all`, as far as the last that has one. Most have none.
        private(set) var targets: [EntryTarget?] = []

        mutating func reserve(_ count: Int) { all.reserveCapacity(all.count + count) }

        mutating func append(_ entry: CalendarEntry, for target: EntryTarget?) {
            if let target {
                if targets.count < all.count { targets += repeatElement(nil, count: all.count - targets.count) }
                targets.append(target)
            }
            all.append(entry)
        }

        func target(at place: Int) -> EntryTarget? { place < targets.count ? targets[place] : nil }
    }

    var entries = Entries()
    /// Each blocks, and has `roomsBooked` if it says how many.
    var bookings = Entries()
    /// Nil unless all other nights are closed.
    var openDates: Entries?
    /// Of the entries that could not be read, in whose place `entries` has closures.
    var faults: [EntryFault] = []

    var countsRooms: Bool { entries.all.contains(where: \.rules.countsRooms) }

    var hasPrices: Bool {
        entries.all.indices.contains { entries.all[$0].rules.price != nil && entries.target(at: $0)?.use != .roomsLeft }
    }

    subscript(kind: PartKind) -> Entries {
        get { kind == .bookings ? bookings : kind == .openDates ? openDates ?? Entries() : entries }
        _modify {
            switch kind {
            case .bookings: yield &bookings
            case .openDates:
                var open = openDates.take() ?? Entries()
                defer { openDates = open }
                yield &open
            default: yield &entries
            }
        }
    }

    /// Blocks for the nights that none of these has.
    static func closures(between entries: [CalendarEntry]) -> [CalendarEntry] {
        var closures = [CalendarEntry.blockedForever]
        for open in entries.sorted(by: { $0.start < $1.start }) {
            var rest = closures.removeLast()
            if rest.start < open.start {
                closures.append(CalendarEntry(start: rest.start, end: open.start, rules: rest.rules))
            }
            rest.start = max(rest.start, open.end)
            closures.append(rest)
        }
        return closures.filter { $0.start < $0.end }
    }
}

/// Why an entry cannot be read or placed, and whether that closes all of the calendar that it is in.
struct EntryFault {
    /// Of one calendar. The others close their nights all the same.
    static let mostReported = 20

    var fault: FieldFault
    var closesAll = false

    var outcome: CatalogProblem.Outcome { closesAll ? .unbookable : .closed }
}
