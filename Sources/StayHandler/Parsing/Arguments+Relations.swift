import StayModel

/// The rules between parameters, once each has been read.
extension Arguments {
    mutating func relate() {
        settleParty()
        settleRooms()
        if !route.entry.parameters.has(.from) { settleDates() }
        for parameter in used.members {
            if let needed = parameter.descriptor.needs, has(parameter) { require(needed, for: parameter) }
        }
        for term in query.sort {
            if let needed = term.needs { require(needed, for: .sort, value: term.rawValue) }
        }
        if !facets.isEmpty, query.facets.contains(.total) { require(.checkIn, for: .facets, value: "total") }
        requireOrder(of: (.minPrice, query.filter.minPrice), (.maxPrice, query.filter.maxPrice))
        requireOrder(of: (.minTotal, query.filter.minTotal), (.maxTotal, query.filter.maxTotal))
        if let box = query.filter.boundingBox, box.south > box.north {
            refuse(.bbox, .contradictory, "bbox is west,south,east,north, and its south is above its north.")
        }
        if cursor != nil, page > 1 { refuse(.cursor, .contradictory, "Give cursor or page, not both.") }
    }

    mutating func take(pageSize: Int) {
        if query.pageSize ?? pageSize != pageSize {
            refuse(.pageSize, .repeated, "pageSize is another name for limit, and is given a different value.")
        }
        query.pageSize = pageSize
    }

    /// Those of `from` and `to`. Nil if they are refused.
    mutating func days(from today: CalendarDay, atMost limit: Int) -> DateRange? {
        guard !hasRefused(.from) else { return nil }
        let start = firstDay ?? today
        let end = endDay ?? min(start.advanced(by: 90), CalendarDay.supported.upperBound.advanced(by: 1))
        let days = DateRange(checkIn: start, checkOut: end)
        if days == nil { refuse(.to, .contradictory, "to must be after from.") }
        if days?.nights ?? 0 > limit { refuse(.to, .outOfRange, "to must be at most \(limit) days after from.") }
        return days
    }

    private mutating func settleRooms() {
        guard let rooms = query.filter.rooms, faults.isEmpty else { return }
        let party = query.filter.party
        if query.filter.occupancy.count > 1 {
            refuse(.rooms, .contradictory, "rooms divides one party, so occupancy may be given only once beside it.")
        } else if party.guests > SearchLimits.maxDividedGuests {
            refuse(.rooms, .outOfRange, "rooms divides a party of at most \(SearchLimits.maxDividedGuests).")
        } else if rooms.number ?? 1 > party.adults {
            refuse(.rooms, .contradictory, "Each of the rooms needs an adult, and the party has \(party.adults).")
        }
    }

    private mutating func settleParty() {
        let size = minGuests ?? guests
        if minGuests != nil { ignore(.guests) }
        if size != nil { ignore(.adults) }
        let children = query.filter.children
        query.filter.minGuests = max(1, size ?? adults.map { $0 + children } ?? 1)
        if query.filter.minGuests > SearchLimits.maxGuests {
            refuse(.adults, .outOfRange, "adults and children may be \(SearchLimits.maxGuests) together.")
        }
        if query.filter.occupancy.reduce(0, { $0 + $1.guests }) > SearchLimits.maxGuests {
            refuse(.occupancy, .outOfRange, "occupancy may name \(SearchLimits.maxGuests) guests in all.")
        } else if !query.filter.occupancy.isEmpty, size ?? adults != nil || has(.children) {
            refuse(.occupancy, .contradictory, "occupancy stands for minGuests and children; give it or them.")
        } else if children > query.filter.minGuests, ![.minGuests, .guests, .adults].contains(where: hasRefused) {
            refuse(.children, .contradictory, "children are some of minGuests, so there cannot be more of them.")
        }
    }

    private mutating func settleDates() {
        guard let firstDay, let endDay else {
            if firstDay != nil { refuse(.checkOut, .missing, "checkIn needs checkOut.") }
            if endDay != nil { refuse(.checkIn, .missing, "checkOut needs checkIn.") }
            return
        }
        query.filter.dateRange = DateRange(checkIn: firstDay, checkOut: endDay)
        guard let window = query.filter.dateRange?.nights else {
            return refuse(.checkOut, .contradictory, "checkOut must be after checkIn.")
        }
        let nights = query.filter.nights
        let longest = nights == nil ? SearchLimits.maxNights : SearchLimits.maxFlexibleWindow
        if window > longest {
            let when = nights == nil ? "" : " when nights is given"
            refuse(.checkOut, .outOfRange, "checkOut must be at most \(longest) nights after checkIn\(when).")
        }
        if nights ?? window > window {
            refuse(.nights, .contradictory, "nights must fit in the \(window) from checkIn to checkOut.")
        } else if !query.filter.checkInDays.isEmpty, query.filter.stay(promoCode: nil)?.wantedArrivals.isEmpty == true {
            refuse(.checkInDays, .contradictory, "No stay from checkIn to checkOut can begin on one of checkInDays.")
        }
    }

    /// What is given but refused has its own fault.
    private mutating func require(_ needed: Parameter, for parameter: Parameter, value: String? = nil) {
        guard !has(needed), !hasRefused(needed), route != .dates || needed == .near else { return }
        let what = needed == .checkIn ? "checkIn and checkOut" : needed.name
        refuse(parameter, .missing, "\(parameter.name)\(value.map { "=" + $0 } ?? "") needs \(what).")
    }

    private mutating func requireOrder(of low: (Parameter, Amount?), _ high: (Parameter, Amount?)) {
        guard let least = low.1, let most = high.1, least > most else { return }
        refuse(low.0, .contradictory, "\(low.0.name) must not be above \(high.0.name).")
    }
}
