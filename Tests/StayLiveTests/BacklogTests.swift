import StayModel
import Testing

@testable import StayTracking

struct BacklogTests {
    @Test func aSteadyStreamOfBookingsHoldsNoEarlierEditBack() {
        var backlog = Backlog()
        backlog.add((0..<2_000).map { LoggedEdits.Edit(id: .integer($0), crowd: 2_000) })
        for round in 1...Int64(10) {
            let bookings = (0..<200).map { ListingID.integer(round * 10_000 + $0) }
            backlog.add(bookings.map { LoggedEdits.Edit(id: $0, crowd: 1) })
            #expect(Set(backlog.takeBatch()).isSuperset(of: bookings))
        }
        #expect(backlog.count == 0)
    }
}
