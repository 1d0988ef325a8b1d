import Foundation
import StayKit

/// Adds `/api/checkout?id=1&checkIn=2027-08-02&checkOut=2027-08-04&guests=2`, priced by the code that prices searches.
/// It also takes the `roomType` and `ratePlan` that the guest chose, and the `total` that they saw.
struct Checkout: Responder {
    private struct Bill: Encodable {
        let total: Amount
        let nights: Int
    }

    let handler: Handler

    func respond(to request: Request) -> Response {
        guard request.path == "/api/checkout" else { return handler.respond(to: request) }
        do {
            let body = try JSONEncoder().encode(bill(for: request))
            return Response(status: 200, headers: ["Content-Type": "application/json"], body: Array(body))
        } catch {
            return Response(error as? Problem ?? Problem(status: 500, title: "Server Error", detail: "Try again."))
        }
    }

    private func bill(for request: Request) throws -> Bill {
        guard let id = request.parameter("id"),
            let checkIn = request.parameter("checkIn").flatMap(CalendarDay.init),
            let checkOut = request.parameter("checkOut").flatMap(CalendarDay.init),
            let stay = DateRange(checkIn: checkIn, checkOut: checkOut),
            let guests = request.parameter("guests").flatMap(Int.init)
        else { throw Problem(status: 400, title: "Bad Request", detail: "Give id, checkIn, checkOut and guests.") }

        let query = SearchQuery(filter: Filter(minGuests: guests, dateRange: stay))
        let choice = OfferChoice(
            roomType: request.parameter("roomType").map(ListingID.string),
            ratePlan: request.parameter("ratePlan").map(ListingID.string))
        let checked = try handler.checkoutQuote(
            for: .string(id), in: query, offers: choice == OfferChoice() ? [] : [choice],
            expectedTotal: try request.parameter("total").map(amount))
        return Bill(total: checked.quote.total, nights: stay.nights)
    }

    private func amount(_ text: String) throws -> Amount {
        guard let amount = Amount(text) else {
            throw Problem(status: 400, title: "Bad Request", detail: "total must be a number.")
        }
        return amount
    }
}
