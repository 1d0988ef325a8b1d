import StayModel
import StayRules
import StaySupport

package struct StayCost: BitwiseCopyable, Equatable, Sendable {
    /// Of a stay with no rate.
    package static var none: StayCost { StayCost(total: .max, pricePerNight: 0) }

    package let total, pricePerNight: Money

    package init(total: Money, pricePerNight: Money) {
        self.total = total
        self.pricePerNight = pricePerNight
    }
}

/// What a `Tariff` says of every stay of a window, by its place among the arrival days.
package struct StayCosts {
    /// None for a stay that cannot be booked, whose cost then means nothing.
    package let roomsLeft: MutableColumn<RoomsLeft>
    package let costs: MutableColumn<StayCost>
    private let start: CalendarDay
    private let nights: Int
    private let byNight: MutableColumn<Int>

    package init(of request: StayRequest, scratch: Scratch) {
        (start, nights) = (request.window.checkIn, request.nights)
        roomsLeft = scratch.column(count: request.arrivals.count)
        costs = scratch.column(count: roomsLeft.count)
        byNight = scratch.column(count: request.window.nights)
    }

    package func countRooms(under tariff: borrowing Tariff, isBookable: (_ arrival: Int) -> Bool) {
        let roomCount = tariff.terms.roomCount
        for night in byNight.indices {
            byNight[night] = tariff.days[start.advanced(by: night)].roomsLeft(of: roomCount)
        }
        for arrival in roomsLeft.indices {
            let own = byNight.readOnly.part(from: arrival, count: nights)
            roomsLeft[arrival] =
                !isBookable(arrival)
                ? .none
                : tariff.rates.isEmpty
                    ? RoomsLeft(ofType: own.reduce(.max, min)) : tariff.roomsLeft(during: stay(arrival))
        }
    }

    /// - Precondition: Its rooms have been counted.
    package func price(_ request: StayRequest, under tariff: borrowing Tariff) {
        func cost(_ arrival: Int) -> StayCost {
            tariff.bill(for: stay(arrival), request).map {
                StayCost(total: $0.total, pricePerNight: tariff.pricePerNight(of: $0))
            } ?? .none
        }
        guard tariff.isPricedByItsNights else {
            for arrival in costs.indices where roomsLeft[arrival].ofPlan > 0 { costs[arrival] = cost(arrival) }
            return
        }
        let prices = tariff.nightPrices(for: request.party)
        for night in byNight.indices { byNight[night] = tariff.price(on: start.advanced(by: night), by: prices) }
        // A bill then follows from its accommodation, of which a window has few.
        var known = InlineArray<32, (accommodation: Money, arrival: Int)>(repeating: (-1, 0))
        var accommodation = byNight.readOnly.part(from: 0, count: nights - 1).reduce(0, +)
        for arrival in costs.indices {
            accommodation += byNight[arrival &+ nights &- 1]
            defer { accommodation -= byNight[arrival] }
            guard roomsLeft[arrival].ofPlan > 0 else { continue }
            let place = Int((UInt(bitPattern: accommodation) &* 0x9E37_79B9_7F4A_7C15) >> 59)
            guard known[place].accommodation != accommodation else {
                costs[arrival] = costs[known[place].arrival]
                continue
            }
            costs[arrival] = cost(arrival)
            known[place] = (accommodation, arrival)
        }
    }

    private func stay(_ arrival: Int) -> DateRange { DateRange(checkIn: start.advanced(by: arrival), nights: nights) }
}
