import StayModel
import StayRules

/// Gives a listing's calendar entries and bookings to the room types, plans and rooms that they name.
struct CalendarPlacer {
    /// Whose calendar it is.
    enum Owner: Hashable {
        case listing
        case roomType(Int)
        case ratePlan(Int)
    }

    /// What an entry names, as places.
    private struct Address {
        var owner: Owner
        var plan: Int?
    }

    /// The named rooms of a room type, and the nights on which each is taken for good.
    private struct Units {
        var places: [ListingID: Int] = [:]
        /// Whether the source lists them all.
        var areListed = false
        var taken: [Int: [CalendarEntry]] = [:]
    }

    private(set) var faults: [EntryFault] = []
    private var units: [Owner: Units] = [:]
    private var roomsLeft: [Owner: [CalendarEntry]] = [:]
    private var hasAllotments = false
    /// A table's rows mostly name what the row before did.
    private var last: (room: ListingID?, plan: ListingID?, address: Address)?

    init(_ hotel: DraftHotel) {
        for (place, room) in hotel.roomTypes.enumerated() where !room.units.isEmpty {
            let places = Dictionary(zip(room.units, 0...)) { first, _ in first }
            units[.roomType(place)] = Units(places: places, areListed: true)
        }
    }

    mutating func add(_ draft: DraftCalendar, to listing: inout Listing, of owner: Owner) {
        last = nil
        for fault in draft.faults { report(fault.fault, closesAll: fault.closesAll && owner == .listing) }
        if draft.entries.targets.isEmpty {
            listing.change(owner) {
                $0.calendar = $0.calendar.isEmpty ? draft.entries.all : $0.calendar + draft.entries.all
            }
        } else {
            for (place, entry) in draft.entries.all.enumerated() {
                add(entry, for: draft.entries.target(at: place) ?? EntryTarget(), to: &listing, of: owner)
            }
        }
        if let open = draft.openDates {
            listing.change(owner) { $0.calendar += DraftCalendar.closures(between: open.all) }
        }
        for (place, booking) in draft.bookings.all.enumerated() {
            add(booking: booking, for: draft.bookings.target(at: place), to: &listing, of: owner)
        }
    }

    /// Works out what depends on all the entries together.
    func finish(_ listing: inout Listing) {
        for (owner, units) in units {
            listing.change(owner) { room in
                for (unit, nights) in units.taken.sorted(by: { $0.key < $1.key }) { room.take(unit: unit, on: nights) }
            }
        }
        if hasAllotments { listing.settleAllotments() }
        if listing.hasLayers { listing.dropCountsOfPlans() }
        for (owner, counts) in roomsLeft.sorted(by: { $0.key == .listing && $1.key != .listing }) {
            let wider = owner == .listing ? [] : listing.calendar
            listing.change(owner) { $0.leave(counts, beside: wider) }
        }
    }

    private mutating func add(
        _ entry: CalendarEntry, for target: EntryTarget, to listing: inout Listing, of owner: Owner
    ) {
        guard let address = address(of: target, closing: entry, in: &listing, of: owner) else { return }
        var entry = entry
        if entry.rules.blocked, let unit = unit(target.unit, closing: entry, in: &listing, of: address.owner) {
            units[address.owner]?.taken[unit, default: []].append(entry)
            entry.rules.blocked = false
        }
        switch target.use {
        case .rate(let kind, let guests):
            let rate = RateEntry(Rate(kind, guests: guests, amount: entry.rules.price ?? 0), on: entry)
            return listing.change(address.owner) { layer in
                if let plan = address.plan {
                    layer.book.planRates[plan, default: []].append(rate)
                } else {
                    layer.book.rates.append(rate)
                }
            }
        case .roomsLeft where address.plan == nil: return roomsLeft[address.owner, default: []].append(entry)
        case .roomsLeft: (entry.rules.roomsAvailable, entry.rules.price) = (entry.rules.price.map(Int32.init), nil)
        case .rules, .hold: break
        }
        guard let plan = address.plan else { return listing.change(address.owner) { $0.calendar.append(entry) } }
        hasAllotments = hasAllotments || entry.rules.roomsAvailable != nil
        listing.change(address.owner) { layer in
            layer.planCalendars[plan, default: []].append(entry)
            // A room is gone whatever plan has sold it.
            guard case let booked = entry.rules.roomsBooked, booked > 0 else { return }
            entry.rules = DayRules()
            entry.rules.roomsBooked = booked
            layer.calendar.append(entry)
        }
    }

    private mutating func add(
        booking: CalendarEntry, for target: EntryTarget?, to listing: inout Listing, of owner: Owner
    ) {
        let named = EntryTarget(room: listing.roomTypes.isEmpty ? nil : target?.room, unit: target?.unit)
        guard
            var taker = named == EntryTarget()
                ? owner : address(of: named, closing: booking, in: &listing, of: owner)?.owner
        else { return }
        if listing.roomTypes.count == 1, taker != .roomType(0) { taker = .roomType(0) }
        // One that says of no room type which it takes could be of any, and so blocks them all.
        let takesRooms = listing.countsRooms(of: taker)
        let plan = target?.plan.flatMap(listing.ratePlans.place)
        let unit = unit(named.unit, closing: booking, in: &listing, of: taker)
        var entry = CalendarEntry(start: booking.start, end: booking.end, rules: DayRules(blocked: !takesRooms))
        entry.rules.roomsBooked = takesRooms ? max(1, booking.rules.roomsBooked) : 0
        guard target?.use != .hold else {
            let hold = Reservation(
                start: entry.start, end: entry.end, rooms: entry.rules.roomsBooked, expiry: booking.rules.price,
                unit: unit,
                plan: plan)
            return listing.change(taker) { $0.book.reservations.append(hold) }
        }
        if let plan, takesRooms { listing.change(taker) { $0.planCalendars[plan, default: []].append(entry) } }
        if let unit {
            units[taker]?.taken[unit, default: []].append(entry)
            entry.rules.roomsBooked -= 1
        }
        if entry.rules != DayRules() { listing.change(taker) { $0.calendar.append(entry) } }
    }

    /// Nil, with the entry's nights closed as narrowly as can be told, if it names what the listing does not have.
    private mutating func address(
        of target: EntryTarget, closing entry: CalendarEntry, in listing: inout Listing, of owner: Owner
    )
        -> Address?
    {
        if let last, last.room == target.room, last.plan == target.plan, target.unit == nil { return last.address }
        var address = Address(owner: owner)
        func refuse(_ name: ListingID, _ kind: PartKind) -> Address? {
            let detail = (kind == .roomTypes ? listing.roomTypes : listing.ratePlans).lacking(name, kind)
            report(FieldFault(field: "calendar.\(kind.rawValue.dropLast())", detail: detail))
            listing.close(entry, of: address.owner)
            return nil
        }
        if let name = target.room {
            guard let room = listing.roomTypes.place(of: name) else { return refuse(name, .roomTypes) }
            address.owner = .roomType(room)
        } else if let name = target.unit, owner == .listing {
            let holders =
                listing.roomTypes.count == 1
                ? [.roomType(0)] : units.filter { $1.areListed && $1.places[name] != nil }.map(\.key)
            if holders.count == 1 { address.owner = holders[0] }
        }
        if let name = target.plan {
            guard let plan = listing.ratePlans.place(of: name) else { return refuse(name, .ratePlans) }
            address.plan = plan
        } else if case .ratePlan(let own) = owner, address.owner != owner {
            address.plan = own
        }
        last = target.unit == nil ? (target.room, target.plan, address) : nil
        return address
    }

    /// Its place among its room type's. Nil if it stands for no single room, as one that is not listed does not.
    private mutating func unit(
        _ name: ListingID?, closing entry: CalendarEntry, in listing: inout Listing, of owner: Owner
    ) -> Int? {
        guard let name else { return nil }
        if let known = units[owner]?.places[name] { return known }
        guard
            listing.countsRooms(of: owner)
                ? units[owner]?.areListed != true : !units.values.contains(where: \.areListed)
        else {
            report(
                FieldFault(
                    field: "calendar.unit",
                    detail: "no room type has the unit \(quoted(name.description)), or several do"))
            listing.close(entry, of: owner)
            return nil
        }
        guard listing.countsRooms(of: owner), case let place = units[owner]?.places.count ?? 0, place < Limits.maxUnits
        else { return nil }
        units[owner, default: Units()].places[name] = place
        return place
    }

    private mutating func report(_ fault: FieldFault, closesAll: Bool = false) {
        guard faults.count < EntryFault.mostReported || closesAll && !faults.contains(where: \.closesAll),
            !faults.contains(where: { $0.fault.field == fault.field && $0.fault.detail == fault.detail })
        else { return }
        faults.append(EntryFault(fault: fault, closesAll: closesAll))
    }
}

extension Listing {
    mutating func change(_ owner: CalendarPlacer.Owner, _ body: (inout Listing) -> Void) {
        switch owner {
        case .listing: body(&self)
        case .roomType(let place): body(&roomTypes[place])
        case .ratePlan(let place): body(&ratePlans[place])
        }
    }

    /// Whether a booking of it takes one of several rooms alike.
    fileprivate func countsRooms(of owner: CalendarPlacer.Owner) -> Bool {
        if case .roomType = owner { true } else { roomTypes.isEmpty && self[.roomCount] != nil }
    }

    fileprivate mutating func close(_ entry: CalendarEntry, of owner: CalendarPlacer.Owner) {
        change(owner) { $0.calendar.append(entry.with(DayRules(blocked: true))) }
    }
}
