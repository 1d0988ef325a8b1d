import StayModel
import StayRules

/// Which listing is part of which.
struct Families {
    private(set) var wholes: [ListingID: ListingID] = [:]
    private var parts: [ListingID: Set<ListingID>] = [:]

    var isEmpty: Bool { wholes.isEmpty }

    func contains(_ id: ListingID) -> Bool { !isEmpty && (wholes[id] != nil || parts[id] != nil) }

    mutating func link(_ part: ListingID, to whole: ListingID?) {
        if let old = wholes[part] {
            parts[old]?.remove(part)
            if parts[old]?.isEmpty == true { parts[old] = nil }
        }
        wholes[part] = whole
        if let whole { parts[whole, default: []].insert(part) }
    }

    /// Makes one a part of the other, whichever way leaves every other link in place.
    mutating func join(_ one: ListingID, with other: ListingID) {
        guard !relatives(of: [one]).contains(other) else { return }
        if wholes[one] == nil { link(one, to: other) } else if wholes[other] == nil { link(other, to: one) }
    }

    /// These, and all that are linked to them however far.
    func relatives(of ids: some Sequence<ListingID>) -> Set<ListingID> {
        var found = Set(ids)
        var pending = found.filter(contains).map(\.self)
        while let id = pending.popLast() {
            for other in (parts[id] ?? []) + (wholes[id].map { [$0] } ?? []) where found.insert(other).inserted {
                pending.append(other)
            }
        }
        return found
    }

    /// Its whole, the whole of that, and so on. In a loop, the last has one of the others for its whole.
    func ancestors(of id: ListingID) -> [ListingID] {
        var found: [ListingID] = []
        while let whole = wholes[found.last ?? id], !found.contains(whole) { found.append(whole) }
        return found
    }
}

/// Keeps the wholes and the parts of one reading until all are read, and then closes each with the others' nights.
struct FamilyCloser {
    private struct Member {
        /// Nil if it is not shown, though its bookings count.
        var listing: Listing?
        var closures: [CalendarEntry] = []
        var holds: [Reservation] = []
        var questions: [String] = []
    }

    private var members: [ListingID: Member] = [:]
    private var order: [ListingID] = []

    mutating func add(_ listing: Listing, isShown: Bool) {
        guard members[listing.id]?.listing == nil else { return }
        let layers = [listing] + listing.roomTypes
        let taken = layers.flatMap(\.calendar).filter { $0.rules.blocked || $0.rules.roomsBooked > 0 }
        if members[listing.id] == nil { order.append(listing.id) }
        members[listing.id] = Member(
            listing: isShown ? listing : nil,
            closures: Schedule.settled(taken.map { $0.with(DayRules(blocked: true)) }),
            holds: layers.flatMap(\.book.reservations).filter(\.isHold).map {
                Reservation(start: $0.start, end: $0.end, rooms: 0, expiry: $0.expiry)
            }, questions: listing.questions)
    }

    /// - Parameter report: Gets why a listing is not bookable.
    func release(by families: Families, report: (ListingID, String) -> Void, _ body: (Listing) throws -> Void) rethrows
    {
        var closing: [ListingID: [ListingID]] = [:]
        var faults: [ListingID: String] = [:]
        var seen: Set<ListingID> = []
        for first in order where !seen.contains(first) {
            let family = families.relatives(of: [first])
            seen.formUnion(family)
            for id in family {
                guard family.count <= Limits.maxFamily else {
                    faults[id] = "its whole and the parts are past the limit of \(Limits.maxFamily)"
                    continue
                }
                let ancestors = families.ancestors(of: id)
                closing[id, default: []] += ancestors
                for whole in ancestors { closing[whole, default: []].append(id) }
                if let top = ancestors.last, families.wholes[top] != nil {
                    faults[id] = "its wholes go round in a loop: \(listed(([id] + ancestors).map(\.description)))"
                } else if let top = ancestors.last, members[top] == nil {
                    faults[id] = "no listing has the id \(quoted(top.description))"
                }
            }
        }
        for id in order {
            guard var listing = members[id]?.listing else { continue }
            for other in closing[id, default: []].compactMap({ members[$0] }) {
                listing.calendar += other.closures
                if !other.holds.isEmpty { listing.book.reservations += other.holds }
                listing.questions = Set(listing.questions + other.questions).sorted()
            }
            if let fault = faults[id] {
                listing.calendar.append(.blockedForever)
                report(id, fault)
            }
            try body(listing)
        }
    }
}
