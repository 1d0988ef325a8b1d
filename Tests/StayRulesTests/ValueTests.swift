import Foundation
import StayModel
import StayRules
import StaySupport
import TestSupport
import Testing

struct ValueTests {
    @Test(
        arguments: [
            ("USD", "19.990000000000002", 1_999), ("USD", "0.005", 1), ("USD", "0.00499", 0),
            ("USD", "1.25e3", 125_000),
            ("JPY", "100.5", 101), ("KWD", "1.2345", 1_235), ("USD", "1e9", 100_000_000_000), ("USD", "1e-400", 0),
            ("USD", "1000000000.01", nil), ("USD", "-1", nil), ("USD", "1e400", nil), ("USD", "1e", nil),
            ("USD", ".", nil),
        ] as [(String, String, Int?)])
    func amountsAreReadExactlyAndRoundedHalfUp(code: String, text: String, money: Int?) throws {
        #expect(DecimalNumber(text.utf8).flatMap(try #require(Currency(code: code)).money) == money)
    }

    @Test func numbersAreWrittenExactlyAndReadBackAsTheNearestDouble() throws {
        var random = SeededRandom(seed: 1)
        for _ in 0..<3_000 {
            let value = Int.random(in: .min ... .max, using: &random) >> Int.random(in: 0...63, using: &random)
            let places = Int.random(in: 0...17, using: &random)
            let text = FixedPoint(value, fractionDigits: places).description
            #expect(
                text
                    == Decimal(
                        sign: value < 0 ? .minus : .plus, exponent: -places, significand: Decimal(value.magnitude)
                    ).description)
            let short = try #require(DecimalNumber(text.utf8)).shortDouble
            #expect(short == Double(text) || (short == nil && value.magnitude >= 1 << 53))
        }
    }

    @Test func aBoundFinerThanTheMinorUnitIsNotRounded() {
        #expect(Currency.usd.range(from: 9.991, through: 19.999) == 1_000...1_999)
        #expect(Currency.usd.range(from: 9.991, through: 9.999) == nil)
    }

    @Test func amountsSurviveJSON() throws {
        let amounts: [Amount] = [0, 120, 33.6, 0.001, 9_007_199_254_740_993]
        let json = try JSONEncoder().encode(amounts)
        #expect(String(decoding: json, as: UTF8.self) == "[0,120,33.6,0.001,9007199254740993]")
        #expect(try JSONDecoder().decode([Amount].self, from: json) == amounts)
    }

    @Test func daysAgreeWithFoundation() throws {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        for number in stride(from: 0, through: CalendarDay.supported.upperBound.number, by: 29) {
            let day = CalendarDay(number: number)
            let date = Date(timeIntervalSince1970: Double(number) * 86_400)
            #expect(day.description == String(date.ISO8601Format().prefix(10)))
            #expect(CalendarDay(day.description) == day)
            #expect(day.isWeekendNight == (calendar.component(.weekday, from: date) >= 6))
        }
        #expect(CalendarDay.supported.upperBound.description == "2199-12-31")
        #expect(
            ["2027-02-29", "2100-02-29", "2027-13-01", "2027-1-01", "2027-04-31"].compactMap(CalendarDay.init) == [])
        #expect(CalendarDay("2000-02-29") != nil)
    }

    @Test func idsAreEqualAcrossTypesAndUUIDCase() {
        let uuid = UUID().uuidString
        #expect(Set<ListingID>([1, "1", .string(uuid), .string(uuid.lowercased())]).count == 2)
        #expect(Set<ListingID>([7, "007", "a", "A", "é", "e\u{301}"]).count == 6)
    }

    @Test(arguments: [
        ("Straße, ŁÓDŹ & Tromsø", ["strasse", "lodz", "tromso"]), ("Ｃœur ﬁn ǽ", ["coeur", "fin", "ae"]),
        ("MTR尖沙咀2BR", ["mtr", "尖沙咀", "2br"]), ("— ! —", []),
    ])
    func textFoldsIntoWords(text: String, words: [String]) {
        #expect(Folding.tokens(text).map { String(decoding: $0.bytes, as: UTF8.self) } == words)
    }

    @Test func aBlurStaysWithinItsDistanceAndHidesSmallMoves() throws {
        var settings = CatalogSettings()
        var sampler = Sampler(seed: 3)
        settings.blurMeters = 300
        let blur = try #require(LocationBlur(settings))
        var distances = [Int]()
        var hidden = 0
        for listing in sampler.listings(200) {
            guard let location = listing.location else { continue }
            let shown = blur.apply(to: location, id: listing.id)
            distances.append(shown.meters(from: location.coordinate))
            let nextDoor = Location(latitude: location.latitude - 50, longitude: location.longitude)
            if blur.apply(to: nextDoor, id: listing.id) == shown { hidden += 1 }
        }
        #expect(distances.max() ?? .max <= 300)
        #expect(distances.sorted()[distances.count / 2] > 75)
        #expect(hidden > distances.count * 3 / 4)
    }
}
