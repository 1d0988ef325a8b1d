import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Reads calendar entries and bookings, from inside a listing or from a table of their own, without allocating.
final class CalendarDecoder {
    enum Kind {
        /// Each entry says what it changes.
        case calendar
        /// Each entry blocks its nights unless it was cancelled. Its other fields, such as a price, are the guest's.
        case bookings
    }

    private typealias Meaning = (field: CalendarField, rank: Int)

    private static let taken = Set(FieldName.list("blocked booked reserved unavailable closed confirmed pending"))
    private static let free = Set(FieldName.list("available open free"))

    let statuses = BookingStatuses()
    /// That of the listing whose entries are being read.
    var notation: Notation
    private let newer: NewerFields
    private let weekdays = WeekdaysDecoder()
    private let hasInclusiveEndDates: Bool
    private let parser = JSONParser()
    private let builder = RecordBuilder()
    private let notedInCalendar = ByteTable<Bool>()
    private let notedInBookings = ByteTable<Bool>()
    private let meanings = ByteTable<Meaning?>()
    private var members = EntryMembers()
    private var unknownMember: Value?
    /// Whether an entry has had dates and nothing else, which its writer may have meant as a booking.
    private(set) var hasSeenBareEntry = false
    /// The first few members of calendar entries that mean nothing here, and may be misspelt.
    private(set) var unreadNames: [String] = []

    /// The same for bookings, which have many members of no concern.
    private(set) var unreadBookingNames: [String] = []
    private(set) var hasSeenMinorUnits = false

    init(
        notation: Notation = Notation(), hasInclusiveEndDates: Bool = false,
        newer: NewerFields = NewerFields(areStrict: false)
    ) {
        self.newer = newer
        self.notation = notation
        self.hasInclusiveEndDates = hasInclusiveEndDates
    }

    // MARK: A listing's own list

    /// Appends the calendar and the bookings of the record that `fields` holds.
    func appendLists(of fields: FieldMap, to draft: inout DraftCalendar) throws(FieldFault) {
        if let list = fields[.calendar] {
            try append(list.value, named: list.source.path, kind: .calendar, to: &draft.entries)
        }
        for list in fields.bookingLists {
            try append(list.value, named: list.source.path, kind: .bookings, to: &draft.bookings)
        }
    }

    /// `list` may be JSON text, as in a table's cell.
    private func append(_ list: Value, named name: String, kind: Kind, to entries: inout DraftCalendar.Entries)
        throws(FieldFault)
    {
        guard !list.isAbsent else { return }
        guard let elements = elements(of: list, kind: kind) else {
            throw FieldFault(field: name, detail: "it is not a list of calendar entries")
        }
        entries.reserve(elements.count { _ in true })
        for (index, element) in elements.enumerated() {
            do throws(FieldFault) {
                guard element.kind == .object || kind == .bookings else {
                    throw FieldFault(field: nil, detail: ValueFault(element, "is not a calendar entry").detail)
                }
                load(element, kind: kind)
                try forEachEntry(kind) { entries.append($0, for: $1) }
            } catch {
                throw FieldFault(
                    field: "\(name)[\(index)]" + (error.field.map { ".\($0)" } ?? ""), detail: error.detail)
            }
        }
    }

    func survey(list: Value, kind: Kind, into survey: inout NotationSurvey) {
        guard let elements = elements(of: list, kind: kind) else { return }
        for element in elements {
            load(element)
            surveyLoaded(into: &survey)
        }
    }

    /// Besides a list, bookings may be an object of them by id, a single one, or a text of dates.
    private func elements(of list: Value, kind: Kind) -> Value.Children? {
        if kind == .bookings, list.kind == .string, !BookingText.isJSON(list.text.trimmed) {
            builder.begin()
            for date in BookingText.pieces(of: list.text) { builder.add(.empty, .string, date) }
            return builder.finish().children
        }
        guard let list = list.kind == .string ? try? parser.parse(list.text) : list else { return nil }
        if list.kind == .array { return list.children }
        guard kind == .bookings, list.kind == .object else { return nil }
        if list.children.allSatisfy({ $0.kind == .object }) { return list.children }
        builder.begin()
        builder.add(.empty, list)
        return builder.finish().children
    }

    // MARK: One entry

    subscript(field: CalendarField) -> Value? { members[field]?.value }

    /// Sorts the members of an entry by meaning. A bare date stands for that one night.
    func load(_ entry: Value, kind: Kind? = nil) {
        members.removeAll()
        unknownMember = nil
        guard entry.kind == .object else {
            members[.date] = (entry, 0)
            return
        }
        for member in entry.children {
            guard let (field, rank) = meanings[member.key] ?? learn(member.key),
                kind != .calendar || !field.isOnlyForBookings
            else {
                guard member.kind != .null, !member.key.spells("id") else { continue }
                unknownMember = member
                if let kind { note(unread: member.key, in: kind) }
                continue
            }
            if let held = members[field], !(field.prefers(member, to: held.value) ?? (rank < held.rank)) {
                continue
            }
            members[field] = (member, rank)
        }
    }

    private func note(unread name: Bytes, in kind: Kind) {
        let noted = kind == .calendar ? notedInCalendar : notedInBookings
        guard noted.count < (kind == .calendar ? 20 : 200), noted[name] == nil else { return }
        noted.insert(true, for: name)
        if kind == .calendar { unreadNames.append(name.string) } else { unreadBookingNames.append(name.string) }
    }

    private func learn(_ name: Bytes) -> Meaning? {
        guard name.count < 64 else { return nil }
        let meaning = CalendarField.meaning(of: name.string)
        if meanings.count < CatalogLimits.fieldNames { meanings.insert(meaning, for: name) }
        return meaning
    }

    func surveyLoaded(into survey: inout NotationSurvey) {
        if let date = self[.start] ?? self[.date] { survey.add(date: date) }
        if let date = self[.end] { survey.add(date: date) }
        if let price = self[.price] { survey.add(amount: price) }
        if let price = self[.weeklyPrice], self[.price]?.isAbsent != false { survey.add(amount: price) }
    }

    /// Gives the loaded entry, unless it changes nothing. One with a weekly price may come as two.
    func forEachEntry(_ kind: Kind, _ body: (CalendarEntry, EntryTarget?) -> Void) throws(FieldFault) {
        if kind == .bookings, isCancelled() { return }
        var span = try span()
        let (weekdays, through, weeklyPrice) = kind == .bookings ? (.all, nil, nil) : try newerRules()
        let target = try target(kind)
        let rooms = kind == .bookings ? roomsTaken() : try roomCounts()
        var rules = kind == .bookings ? DayRules(blocked: true) : try rules()
        rules.roomsBooked = rooms.roomsBooked
        rules.roomsAvailable = rooms.roomsAvailable
        rules.minNightsThrough = through
        let isBare = rules == DayRules() && weeklyPrice == nil
        if span.isRange, hasInclusiveEndDates, !rules.blocked, span.start <= span.end {
            span.end = span.end.advanced(by: 1)
        }
        guard span.start < span.end else {
            let remedy =
                span.start == span.end && !rules.blocked && !isBare
                ? ", unless a config file says: \(ConfigLine.setting("inclusiveEndDates", true))" : ""
            throw fault(
                .end, or: "endDate",
                "\(span.end) is not after \(span.start); the end is the day after the last night\(remedy)")
        }
        let entry = CalendarEntry(
            start: span.start.clamped(slack: 1), end: span.end.clamped(slack: 1), rules: rules, weekdays: weekdays)
        guard entry.start < entry.end, !isBare else { return }
        guard let weeklyPrice else { return body(entry, target) }
        for part in entry.priced(byTheWeek: weeklyPrice) { body(part, target) }
    }

    private func target(_ kind: Kind) throws(FieldFault) -> EntryTarget? {
        guard self[.roomType] != nil || self[.ratePlan] != nil else { return nil }
        func name(_ value: Value) throws(ValueFault) -> ListingID { try value.listingID(isUntyped: false) }
        // A booking takes its room under any plan. One whose room type cannot be read blocks them all.
        let target =
            kind == .bookings
            ? EntryTarget(room: try? read(.roomType, name))
            : EntryTarget(room: try readNewer(.roomType, name), plan: try readNewer(.ratePlan, name))
        unknownMember = unknownMember ?? self[.roomType] ?? self[.ratePlan]
        return target == EntryTarget() ? nil : target
    }

    private func roomCounts() throws(FieldFault) -> DayRules {
        func count(_ value: Value) throws(ValueFault) -> Int32 {
            Int32(try notation.count(value, in: 0...Limits.maxRoomCount))
        }
        var rules = DayRules()
        rules.roomsAvailable = try readNewer(.roomsAvailable, count)
        rules.roomsBooked = try readNewer(.roomsBooked, count) ?? 0
        return rules
    }

    /// A number that cannot be read must not leave a room free.
    private func roomsTaken() -> DayRules {
        var rules = DayRules()
        if let value = self[.roomsBooked] ?? self[.roomsTaken], !value.isAbsent {
            rules.roomsBooked = Int32(
                (try? notation.count(value, in: 0...Limits.maxRoomCount, of: "room")) ?? Limits.maxRoomCount)
        }
        return rules
    }

    @inline(__always)
    private func readNewer<Result>(_ field: CalendarField, _ decode: (Value) throws(ValueFault) -> Result?)
        throws(FieldFault) -> Result?
    {
        guard let value = self[field], !value.isAbsent else { return nil }
        do { return try decode(value) } catch {
            try newer.passOver(fault(field, or: nil, error.detail), in: nil)
            members[field] = nil
            unknownMember = value
            return nil
        }
    }

    private func newerRules() throws(FieldFault) -> (Weekdays, minNightsThrough: Int?, weeklyPrice: Money?) {
        let days = try readNewer(.weekdays) { value throws(ValueFault) in try weekdays.weekdays(value) }
        // Weekdays alone say nothing, and may have been meant to close those days.
        if days != nil { unknownMember = unknownMember ?? self[.weekdays] }
        let through = try readNewer(.minNightsThrough) { value throws(ValueFault) in
            try notation.count(value, in: 0...Limits.maxCount)
        }
        let weeklyPrice = try readNewer(.weeklyPrice) { value throws(ValueFault) -> Money? in
            guard case let price = try notation.amount(value), price > 0 else { return nil }
            guard price >= 7 else { throw ValueFault(value, "leaves a night for nothing") }
            guard [CalendarField.price, .minorPrice].allSatisfy({ self[$0]?.isAbsent != false }) else {
                throw ValueFault("the entry has a price too; give one of them")
            }
            return price
        }
        return (days ?? .all, through == 0 ? nil : through, weeklyPrice)
    }

    /// A booking blocks unless it is known to be over: an unknown status or flag must not free a night.
    private func isCancelled() -> Bool {
        if let flag = self[.cancelled] {
            if flag.isSet == true {
                statuses.countFlagged()
                return true
            }
            if flag.isSet == nil { note(unread: flag.key, in: .bookings) }
        }
        if let flag = self[.blocked] ?? self[.available] { note(unread: flag.key, in: .bookings) }
        guard let status = self[.status]?.isAbsent == false ? self[.status] : self[.bookingStatus], !status.isAbsent
        else { return false }
        if let other = self[.bookingStatus], !other.key.equals(status.key) { note(unread: other.key, in: .bookings) }
        let isOver = statuses.endsBooking(status)
        statuses.count(status, blocks: !isOver)
        return isOver
    }

    private func span() throws(FieldFault) -> (start: CalendarDay, end: CalendarDay, isRange: Bool) {
        if self[.date] != nil, self[.start]?.isAbsent != false, self[.end]?.isAbsent != false,
            let night = try read(.date, { value throws(ValueFault) in try notation.day(value) })
        {
            return (night, night.advanced(by: 1), false)
        }
        guard let start = try day(.start, beside: .end) else { throw fault(.start, or: "startDate", "it is missing") }
        guard let end = try day(.end, beside: .start) else { throw fault(.end, or: "endDate", "it is missing") }
        return (start, end, true)
    }

    private func day(_ field: CalendarField, beside other: CalendarField) throws(FieldFault) -> CalendarDay? {
        if let day = self[field].flatMap({ CalendarDay(utf8: $0.text) }) { return day }
        return try read(field) { value throws(ValueFault) in try notation.day(value, beside: self[other]) }
    }

    private func rules() throws(FieldFault) -> DayRules {
        var rules = DayRules()
        rules.blocked = try isBlocked()
        if let status = self[.status], !status.isAbsent { statuses.count(status, blocks: rules.blocked) }
        rules.noCheckIn = try flag(.noCheckIn) == true
        rules.noCheckOut = try flag(.noCheckOut) == true
        rules.minNights = try nights(.minNights)
        rules.maxNights = try nights(.maxNights)
        // A blocked night often has 0 for a price. An open one must not be given away.
        rules.price = try read(.price) { value throws(ValueFault) in try notation.amount(value) }
        if rules.price == 0 { rules.price = rules.blocked ? nil : try read(.price, notation.price) }
        if rules.price == nil, self[.minorPrice] != nil, let price = try read(.minorPrice, notation.minorAmount) {
            guard price > 0 || rules.blocked else { throw fault(.minorPrice, or: nil, "0 is not above zero") }
            rules.price = price > 0 ? price : nil
            hasSeenMinorUnits = true
        }
        guard !members.hasAny(from: .blocked) else { return rules }
        hasSeenBareEntry = hasSeenBareEntry || unknownMember == nil
        // An entry that says only something unknown may well be a booking.
        if let unknownMember {
            throw FieldFault(
                field: unknownMember.key.string,
                detail:
                    "the entry has none of blocked, price, weeklyPrice, minNights, minNightsThrough, maxNights, noCheckIn, noCheckOut, roomsAvailable and roomsBooked"
            )
        }
        return rules
    }

    /// Any member that blocks wins. A status that is not known is a fault only where no flag speaks.
    private func isBlocked() throws(FieldFault) -> Bool {
        let blocked = try flag(.blocked)
        let available = try flag(.available)
        if blocked == true || available == false { return true }
        guard blocked != nil || available != nil else { return try read(.status, isTaken) == true }
        return (try? read(.status, isTaken)) == true
    }

    private func isTaken(_ status: Value) throws(ValueFault) -> Bool {
        let word = FieldName.key(status.text.string)
        guard Self.taken.contains(word) || Self.free.contains(word) || statuses.endsBooking(status) else {
            throw ValueFault(status, "is not a known status, such as booked or available")
        }
        return Self.taken.contains(word)
    }

    private func flag(_ field: CalendarField) throws(FieldFault) -> Bool? {
        try read(field) { value throws(ValueFault) in try value.flag() }
    }

    private func nights(_ field: CalendarField) throws(FieldFault) -> Int? {
        let count = try read(field) { value throws(ValueFault) in try notation.count(value, in: 0...Limits.maxCount) }
        return count == 0 ? nil : count
    }

    @inline(__always)
    private func read<Result>(_ field: CalendarField, _ decode: (Value) throws(ValueFault) -> Result) throws(FieldFault)
        -> Result?
    {
        guard let value = self[field], !value.isAbsent else { return nil }
        do { return try decode(value) } catch { throw fault(field, or: nil, error.detail) }
    }

    private func fault(_ field: CalendarField, or name: String?, _ detail: String) -> FieldFault {
        FieldFault(field: self[field].flatMap { $0.key.isEmpty ? nil : $0.key.string } ?? name, detail: detail)
    }
}
