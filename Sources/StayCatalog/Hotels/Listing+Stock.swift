import StayModel
import StayRules

/// Restates named rooms, allotments and net counts as the counts of rooms that every calendar has.
///
/// `Schedule` does the sweeping, so a number that must be told apart from the counts travels as a price.
extension Listing {
    /// However many entries name it, it is one room.
    mutating func take(unit: Int, on nights: [CalendarEntry]) {
        for var span in Schedule.settled(nights.map { $0.with(DayRules(blocked: true)) }) {
            span.rules = DayRules()
            span.rules.roomsBooked = 1
            calendar.append(span)
            let days = span.start..<min(span.end, span.start.advanced(by: 1_100))
            let taken = span.weekdays == .all ? [] : days.filter(span.holds).map { ($0, $0.advanced(by: 1)) }
            let rest = span.weekdays == .all ? span.start : days.upperBound
            book.reservations += (taken + (rest < span.end ? [(rest, span.end)] : [])).map {
                Reservation(start: $0, end: $1, rooms: 1, unit: unit)
            }
        }
    }

    /// Gives each offer what its plan has left, and a room type whose every plan has a count the greatest of them.
    mutating func settleAllotments() {
        let byRoom = Dictionary(grouping: offers.filter(isForSale), by: \.room)
        let hotel = self
        for (room, offers) in byRoom {
            let layers = [hotel] + (room.map { [hotel.roomTypes[$0]] } ?? [])
            var counts: [CalendarEntry] = []
            var allotments: [Int: [RateEntry]] = [:]
            for plan in offers.compactMap(\.plan) {
                let own = (layers + [hotel.ratePlans[plan]]).flatMap { $0.planCalendars[plan] ?? [] }
                for span in Schedule.settled(own.lazy.filter(\.rules.countsRooms).map { $0.with($0.rules.roomsOnly) }) {
                    guard let count = span.rules.roomsAvailable else { continue }
                    allotments[plan, default: []].append(
                        RateEntry(Rate(.allotment, amount: span.rules.roomsLeft(of: 0)), on: span))
                    counts.append(span.with(Self.counting(available: count, booked: 1)))
                }
            }
            // The last is then the greatest, the bookings count the plans, and a block marks a count of the type's own.
            counts.sort { $0.rules.roomsAvailable ?? 0 < $1.rules.roomsAvailable ?? 0 }
            counts += layers.flatMap(\.calendar).filter { $0.rules.roomsAvailable != nil }.map {
                $0.with(DayRules(blocked: true))
            }
            change(room.map { .roomType($0) } ?? .listing) { layer in
                for (plan, rates) in allotments { layer.book.planRates[plan, default: []] += rates }
                for span in Schedule.settled(counts) where span.rules.roomsBooked == offers.count && !span.rules.blocked
                {
                    layer.calendar.append(span.with(Self.counting(available: span.rules.roomsAvailable)))
                }
            }
        }
    }

    /// Leaves no room on a night that no later entry counts.
    mutating func countRoomsOnlyWhereStated() {
        calendar.insert(CalendarEntry.blockedForever.with(Self.counting(available: 0)), at: 0)
    }

    /// They have served for the allotments.
    mutating func dropCountsOfPlans() {
        for place in roomTypes.indices { roomTypes[place].dropCountsOfPlans() }
        for place in ratePlans.indices { ratePlans[place].dropCountsOfPlans() }
        guard planCalendars.values.joined().contains(where: \.rules.countsRooms) else { return }
        planCalendars = planCalendars.mapValues { entries in
            entries.map { $0.with($0.rules.withoutRooms) }.filter { $0.rules != DayRules() }
        }.filter { !$0.value.isEmpty }
    }

    /// Makes so many rooms be left after the bookings, but no more than a stated count leaves.
    /// - Parameter counts: Each has its count as its price.
    /// - Parameter wider: The hotel's calendar, for a room type.
    mutating func leave(_ counts: [CalendarEntry], beside wider: [CalendarEntry]) {
        let rooms = (wider + calendar).filter(\.rules.countsRooms).map { $0.with($0.rules.roomsOnly) }
        for span in Schedule.settled(rooms + counts) {
            guard let left = span.rules.price else { continue }
            let count = min(Int32(left) + span.rules.roomsBooked, span.rules.roomsAvailable ?? .max)
            calendar.append(span.with(Self.counting(available: count)))
        }
    }

    /// Whether most booked nights have a count that is short of the usual one by just their bookings.
    var countsFallWithBookings: Bool {
        var lead = 0
        for layer in [self] + roomTypes {
            let spans = Schedule.settled(layer.calendar.filter(\.rules.countsRooms).map { $0.with($0.rules.roomsOnly) })
            let usual = spans.filter { $0.rules.roomsBooked == 0 }.compactMap(\.rules.roomsAvailable).max()
            for span in spans where span.rules.roomsBooked > 0 {
                guard let usual, let count = span.rules.roomsAvailable else { continue }
                lead += count + span.rules.roomsBooked == usual ? 1 : -1
            }
        }
        return lead > 0
    }

    private static func counting(available: Int32?, booked: Int32 = 0) -> DayRules {
        var rules = DayRules()
        (rules.roomsAvailable, rules.roomsBooked) = (available, booked)
        return rules
    }
}
