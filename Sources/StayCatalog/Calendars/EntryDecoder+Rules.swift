import StayFormats
import StayModel
import StayRules
import StaySystem

/// The rules and the rates of the loaded calendar entry.
extension EntryDecoder {
    /// Nil for an entry that has only dates, unless those are known to be closed.
    func rules(isQuestioned: Bool) throws(FieldFault) -> DayRules? {
        guard fields.hasAny(of: Self.changes) || fields.hasRateColumns else {
            if shared.blocksDatesAlone == nil, !isQuestioned {
                shared.inquiry.raise(.datesAlone, about: fields.part.label ?? "")
            }
            return shared.blocksDatesAlone == true ? DayRules(blocked: true) : nil
        }
        var rules = DayRules()
        rules.blocked = try isBlocked()
        rules.noCheckIn = try flag(.noCheckIn, closingBy: true) == true
        rules.noCheckOut = try flag(.noCheckOut, closingBy: true) == true
        rules.minNights = try count(.minNights)
        rules.maxNights = try count(.maxNights)
        rules.price = try amount(.price)
        // A blocked night often has 0 for a price, which need not make its listing one with rates.
        if rules.price == 0, rules.blocked { rules.price = nil }
        return rules
    }

    func withRareRules(_ plain: CalendarEntry) throws(FieldFault) -> [CalendarEntry] {
        func rooms(_ value: Value) throws(ValueFault) -> Int32 {
            Int32(try notation.count(value, in: 0...Limits.maxRoomCount))
        }
        var entry = plain
        entry.rules.minNightsThrough = try count(.minNightsThrough)
        entry.rules.roomsAvailable = try read(.roomsAvailable, rooms)
        entry.rules.roomsBooked = try read(.roomsBooked, rooms) ?? entry.rules.roomsBooked
        if try flag(.checkInAllowed, closingBy: false) == false { entry.rules.noCheckIn = true }
        if try flag(.checkOutAllowed, closingBy: false) == false { entry.rules.noCheckOut = true }
        try read(.currency) { value throws(ValueFault) in try notation.check(unit: value.text.trimmed.string, of: value)
        }
        var entries = [entry]
        let isWeekly = try read(.per) { value throws(ValueFault) in
            guard value.text.count < 64, let unit = PriceUnit(value.text.string), unit == .night || unit == .week else {
                throw ValueFault(value, "is not a night or a week")
            }
            return unit == .week
        }
        if let weekly = try amount(.weeklyPrice) ?? (isWeekly == true ? entry.rules.price.take() : nil), weekly > 0 {
            guard weekly >= 7 else { throw fault(.weeklyPrice, "it leaves a night for nothing") }
            guard entry.rules.price == nil else {
                throw fault(.weeklyPrice, "the entry has a price too; give one of them")
            }
            entries = entry.priced(byTheWeek: weekly)
        }
        let weekend = entry.weekdays.intersection(.weekendNights)
        if let price = try amount(.weekendPrice), price > 0, !weekend.isEmpty {
            entries.append(
                CalendarEntry(start: entry.start, end: entry.end, rules: DayRules(price: price), weekdays: weekend))
        }
        return entries
    }

    /// A blocked entry may be a booking, whose nights and total are its guest's.
    func isByLength() throws(FieldFault) -> Bool {
        guard fields[.total]?.isAbsent == false else { return false }
        return try !isBlocked()
    }

    /// Zero for any.
    func heads() throws(FieldFault) -> Int {
        try read(.guests) { value throws(ValueFault) in try notation.count(value, in: 0...Limits.maxGuests, of: "guest")
        } ?? 0
    }

    func numbersBeyondRules(of entry: CalendarEntry) throws(FieldFault) -> [(Int, EntryTarget.Use)] {
        var numbers: [(Int, EntryTarget.Use)] = []
        if try isByLength(), let total = try amount(.total) {
            let nights = try read(.nights) { value throws(ValueFault) in
                try notation.count(value, in: 1...SearchLimits.maxNights, of: "night")
            }
            guard let nights else { throw fault(.nights, "it is missing, and a total needs the length of its stay") }
            numbers.append((total, .rate(.total(nights: nights), guests: try heads())))
        }
        if let change = try percentChange() {
            guard try heads() == 0 || entry.rules.price != nil || !numbers.isEmpty else {
                throw fault(.guests, "a percent cannot go by head count; give a price")
            }
            numbers.append((1_000_000 + change, .rate(.season, guests: 0)))
        }
        try read(.roomsLeft) { value throws(ValueFault) in
            numbers.append((try notation.count(value, in: 0...Limits.maxRoomCount), .roomsLeft))
        }
        return numbers
    }

    /// In millionths. A table may have one column for a surcharge and another for a discount.
    private func percentChange() throws(FieldFault) -> Int? {
        let changes = try fields.all(Meaning(RowField.adjustPercent)).filter { !$0.value.isAbsent }.map {
            match throws(FieldFault) in
            let units = match.source.binding.units
            return try match.read { value throws(ValueFault) in
                try units.contains(.off)
                    ? -notation.percent(value).millionths
                    : notation.percentChange(value, isFactor: units.contains(.factor))
            }
        }
        guard changes.count(where: { $0 != 0 }) <= 1 else {
            throw fault(.adjustPercent, "the entry has two percents; give one")
        }
        return changes.isEmpty ? nil : changes.reduce(0, +)
    }

    /// Any member that blocks wins. A status that is not known is a fault only where no flag speaks.
    func isBlocked() throws(FieldFault) -> Bool {
        let blocked = try flag(.blocked, closingBy: true)
        let available = try flag(.available, closingBy: false)
        var isBlocked = blocked == true || available == false
        guard fields[.status] != nil else { return isBlocked }
        for status in fields.all(Meaning(.status)) where !status.value.isAbsent {
            let isTaken = shared.statuses.isTaken(status.value)
            guard isTaken != nil || blocked != nil || available != nil else {
                throw FieldFault(
                    field: status.source.path,
                    detail: ValueFault(status.value, "is not a known status, such as booked or available").detail)
            }
            isBlocked = isBlocked || isTaken == true
            shared.statuses.count(status.value, blocks: isBlocked)
        }
        return isBlocked
    }
}
