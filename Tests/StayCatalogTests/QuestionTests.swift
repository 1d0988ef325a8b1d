import Foundation
import StayCatalog
import StayRules
import StaySources
import Testing

/// What cannot be told is asked, closes only what it bears on, and is settled by any line that is suggested.
@Suite struct QuestionTests {
    /// Listing 1 has what is in doubt, and listing 2 has not.
    struct Source: CustomTestStringConvertible {
        var subject: String
        var text: String
        var isSQL = false
        var feed: (name: String, event: String)?

        var testDescription: String { "\(subject): \(text.suffix(120))" }

        init(_ subject: String, _ members: String, beside settings: String = "", feed: (String, String)? = nil) {
            self.subject = subject
            self.feed = feed
            text = #"{\#(settings)"listings":[{"id":1,"price":100,\#(members)},{"id":2,"price":120}]}"#
        }

        init(_ subject: String, sql: String) {
            self.subject = subject
            isSQL = true
            text =
                "CREATE TABLE homes(id INTEGER PRIMARY KEY, price); INSERT INTO homes VALUES (1, 100), (2, 120); \(sql)"
        }

        func load(_ config: String? = nil, in folder: Folder? = nil) throws -> Loaded {
            let folder = try folder ?? Folder()
            return try folder.load(write(in: folder), config: config, options: options(in: folder))
        }

        func write(in folder: Folder) throws -> String {
            guard !FileManager.default.fileExists(atPath: "\(folder.path)/catalog.db") else {
                return "\(folder.path)/catalog.db"
            }
            return try isSQL ? folder.database(text) : folder.write("catalog", text.utf8)
        }

        func options(in folder: Folder) throws -> CatalogOptions {
            guard let feed else { return CatalogOptions() }
            try folder.write(
                "feeds/\(feed.name).ics",
                "BEGIN:VCALENDAR\nBEGIN:VEVENT\n\(feed.event)\nEND:VEVENT\nEND:VCALENDAR\n".utf8)
            return CatalogOptions(feedFolder: "\(folder.path)/feeds")
        }
    }

    private static let july = #""startDate":"2031-07-01","endDate":"2031-07-05""#

    static let ofOneListing: [Source] = [
        Source("weekendNights", #""weekendPrice":150,"weekendNights":["sat","sun"]"#),
        Source("prices with no dates", #""guestRates":[{"guests":5,"price":190}]"#),
        Source(
            "calendar.priority",
            #""calendar":[{"date":"2031-07-01","price":90,"priority":2},{"date":"2031-07-01","price":80,"priority":1}]"#
        ),
        Source("taxPercent", #""taxPercent":10,"taxIncluded":true"#),
        Source("ratePlans.bookBy", #""ratePlans":[{"id":"a"},{"id":"b","bookBy":"2031-03-01"}]"#),
        Source("taxRate", #""taxRate":0.1,"taxExempt":true"#), Source("propertyTaxRate", #""propertyTaxRate":0.012"#),
        Source(
            "linen_prices",
            sql:
                "CREATE TABLE linen_prices(home_id, guests, price); INSERT INTO linen_prices VALUES (1, 1, 10), (1, 2, 20)"
        ),
        Source(
            "agreements",
            sql:
                "CREATE TABLE agreements(home_id, start, end, price, status); INSERT INTO agreements VALUES (1, '2031-07-01', '2031-08-01', 500, 'active')"
        ),
        Source("from", #""from":"2031-06-01","to":"2031-07-01""#), Source("weekly", #""weekly":600"#),
        Source("linen", #""linen":12"#), Source("perWeek", #""perWeek":600"#),
        Source("prices with no dates", #""weekendPrice":150,"guestRates":[{"guests":2,"price":90}]"#),
        Source(
            "tariffs.guests",
            sql: "CREATE TABLE tariffs(home_id, guests, price); INSERT INTO tariffs VALUES (1, 1, 60), (1, 2, 40)"),
        Source(
            "prices",
            sql:
                "CREATE TABLE prices(home_id, name, price); INSERT INTO prices VALUES (1, 'Low season', 60), (1, 'High season', 90)"
        ),
        Source(
            "seasons.threshold",
            sql:
                "CREATE TABLE seasons(home_id, start, end, price, threshold); INSERT INTO seasons VALUES (1, '2031-07-01', '2031-08-01', 250, 3)"
        ),
        Source(
            "stay_offers.length_in_days",
            sql:
                "CREATE TABLE stay_offers(home_id, start, end, length_in_days, price); INSERT INTO stay_offers VALUES (1, '2031-07-01', '2031-08-01', 3, 250)"
        ),
        Source(
            "seasons of the same dates",
            sql:
                "CREATE TABLE seasons(home_id, start, end, price); INSERT INTO seasons VALUES (1, '2031-07-01', '2031-08-01', 120), (1, '2031-07-20', '2031-09-01', 140)"
        ),
        Source(
            "booking_windows",
            sql:
                "CREATE TABLE booking_windows(home_id, start, end); INSERT INTO booking_windows VALUES (1, '2031-07-01', '2031-08-01')"
        ),
        Source("parts", #""parts":[3]"#),
        Source("ratePlans.negotiated", #""ratePlans":[{"id":"a"},{"id":"b","negotiated":true}]"#),
        Source("ratePlans.promoCodes", #""ratePlans":[{"id":"a"},{"id":"b","promoCodes":["X"]}]"#),
        Source(
            "calendar.promoCode",
            #""calendar":[{"startDate":"2031-07-01","endDate":"2031-07-20","price":50,"promoCode":"X"}]"#),
        Source(
            "calendar.minGuests",
            #""calendar":[{"startDate":"2031-07-01","endDate":"2031-07-20","price":50,"minGuests":4}]"#),
        Source(
            "calendar.occupancy",
            #""calendar":[{"startDate":"2031-07-01","endDate":"2031-07-20","price":50,"occupancy":"single"}]"#),
        Source(
            "calendar.type",
            #""calendar":[{"startDate":"2031-07-01","endDate":"2031-07-20","percent":20,"type":"decrease"}]"#),
        Source(
            "calendar.ratePercent",
            #""calendar":[{"startDate":"2031-07-01","endDate":"2031-07-20","ratePercent":120,"minNights":2}]"#),
        Source("inclusiveEndDates", #""taxes":[{"name":"T","perNight":3,"endDate":"2031-07-31"}]"#),
        Source("cityTax", #""cityTax":3"#), Source("linen_fee", #""linen_fee":"12,50""#),
        Source("fees", #""fees":"ask""#),
        Source("fees.linen", #""fees":{"cleaning":5,"linen":3}"#), Source("vatPercent", #""vatPercent":19"#),
        Source("dogSurchargeWeekly", #""dogSurchargeWeekly":30"#), Source("discount", #""discount":10"#),
        Source("salePrice", #""salePrice":80"#), Source("weekly_price", #""weekly_price":600"#),
        Source("priceUnit", #""priceUnit":"per person""#), Source("weeklyDiscount", #""weeklyDiscount":0.9"#),
        Source("priceForExtraPerson", #""priceForExtraPerson":20"#), Source("cleaningFe", #""cleaningFe":20"#),
        Source("minNightsSummer", #""minNightsSummer":7"#), Source("closedUntil", #""closedUntil":"2031-08-01""#),
        Source("rates", #""rates":[{"name":"Flexible","price":90}]"#), Source("periods", #""periods":[{\#(july)}]"#),
        Source("seasons", #""seasons":[{\#(july),"rule":"x","nightDelta":1.5}]"#),
        Source("roomCount", #""roomCount":3,"bookings":[{\#(july)}]"#), Source("calendar", #""calendar":[{\#(july)}]"#),
        Source("calendar.bloked", #""calendar":[{\#(july),"price":5,"bloked":true}]"#),
        Source("calendar.surcharge", #""calendar":[{\#(july),"price":5,"surcharge":9}]"#),
        Source("fees.amount", #""fees":[{"name":"Linen","amount":30}]"#),
        Source("fees.season", #""fees":[{"name":"Heat","perStay":30,"season":"winter"}]"#),
        Source("roomTypes.resortFee", #""roomTypes":[{"id":"a","resortFee":30}]"#),
        Source("inclusiveEndDates", #""calendar":[{"startDate":"2031-06-01","endDate":"2031-06-30","price":150}]"#),
        Source("timeZone", #""bookings":[{"from":"2031-07-01T14:00:00Z","to":"2031-07-05T10:00:00Z"}]"#),
        Source(
            "home_numbers",
            sql: "CREATE TABLE home_numbers(home_id, details); INSERT INTO home_numbers VALUES (1, 'a'), (1, 'b')"),
        Source("timeZone", #""guests":2"#, feed: ("1", "DTSTART:20310702T010000Z\nDTEND:20310705T180000Z")),
        Source("Old Mill", #""title":"Old mill""#, feed: ("Old Mill", "DTSTART;VALUE=DATE:20310702")),
        Source("001", #""guests":2"#, feed: ("001", "DTSTART;VALUE=DATE:20310702")),
        Source(
            "events",
            sql:
                "CREATE TABLE events(home_id, start_date, end_date); INSERT INTO events VALUES (1, '2031-07-01', '2031-07-05')"
        ),
        Source(
            "bookings",
            sql: "CREATE TABLE bookings(home_id, d1, due); INSERT INTO bookings VALUES (1, '2031-07-01', '2031-07-05')"),
        Source(
            "fees.amount", sql: "CREATE TABLE fees(home_id, name, amount); INSERT INTO fees VALUES (1, 'Linen', 30)"),
        Source(
            "prices",
            sql: "CREATE TABLE prices(home_id, name, price); INSERT INTO prices VALUES (1, 'Low', 30), (1, 'High', 60)"),
        Source(
            "calendars.status",
            sql:
                "CREATE TABLE calendars(home_id, day, price, status); INSERT INTO calendars VALUES (1, '2031-07-01', 9, 0)"
        ),
    ]

    static let ofAll: [Source] = [
        Source(
            "office_closures",
            sql:
                "CREATE TABLE office_closures(start, end); INSERT INTO office_closures VALUES ('2031-07-01', '2031-07-05')"
        ),
        Source(
            "seasons",
            sql:
                "CREATE TABLE seasons(region, start, end, factor); INSERT INTO seasons VALUES ('Coast', '2031-07-01', '2031-07-08', 2)"
        ),
        Source("taxes", sql: "CREATE TABLE taxes(name, percent); INSERT INTO taxes VALUES ('Levy', 5)"),
        Source(
            "ledger",
            sql:
                "CREATE TABLE ledger(what, arrival, departure); INSERT INTO ledger VALUES ('x', '2031-07-01', '2031-07-05')"
        ),
        Source("taxRate", #""guests":2"#, beside: #""taxRate":7.5,"#),
        Source(
            "seasons",
            sql:
                "CREATE TABLE seasons(start_date, end_date, price); INSERT INTO seasons VALUES ('2031-07-01', '2031-07-08', 200)"
        ),
        Source(
            "fees of no listing",
            sql: "CREATE TABLE fees(home_id, name, per_stay); INSERT INTO fees VALUES (NULL, 'Linen', 30)"),
        Source("status", sql: "ALTER TABLE homes ADD status; UPDATE homes SET status = id + 1"),
    ]

    static let ofNights = Source(
        "bookings.status",
        sql:
            "CREATE TABLE bookings(home_id, date, status); INSERT INTO bookings VALUES (1, '2031-07-01', 1), (2, '2031-07-01', 2)"
    )

    @Test(arguments: ofOneListing)
    func aQuestionClosesTheListingsThatItBearsOn(source: Source) throws {
        let loaded = try source.load()
        #expect(loaded.questions == [source.subject] && loaded.problems == [])
        #expect(
            loaded.listings.map(\.questions).sorted { $0.count > $1.count } == [[source.subject], []]
                && loaded.offered == ["2"])
    }

    @Test(arguments: ofAll)
    func oneThatIsOfNoListingClosesAll(source: Source) throws {
        let loaded = try source.load()
        #expect(loaded.questions == [source.subject] && loaded.listings.count == 2 && loaded.offered == [])
    }

    @Test func unknownCodesOfBookingsBlockOnlyTheirNights() throws {
        let loaded = try Self.ofNights.load()
        #expect(
            loaded.questions == ["bookings.status"] && loaded.offered == ["1", "2"]
                && loaded.listings.map(\.blocks.count) == [1, 1])
        let answered = try Self.ofNights.load(
            #"{"tables": {"bookings": {"as": "bookings", "hide": {"status": {"when": ["2"]}}}}}"#)
        #expect(answered.listings.map(\.blocks.count) == [1, 0])
    }

    @Test(arguments: ofOneListing + ofAll + [ofNights])
    func everyAnswerWorksWhenPasted(source: Source) throws {
        let question = try #require(try source.load().report.questions.first)
        #expect(question.answers.count > 1 || question.cause.contains("To use"))
        for answer in question.answers {
            let answered = try source.load(answer.line)
            #expect(answered.questions == [] && answered.problems == [], "\(answer.line)")
        }
    }

    /// So does each answer when it is appended to what `init` wrote, which by itself changes nothing.
    @Test(arguments: ofOneListing + ofAll + [ofNights])
    func aWrittenConfigKeepsItsQuestionsOpen(source: Source) throws {
        let folder = try Folder()
        let reader = try CatalogReader(location: source.write(in: folder), options: source.options(in: folder))
        let first = try Loaded(reader)
        let config = try reader.config(keptIn: folder.path, after: first.report)
        let again = try source.load(config, in: folder)
        #expect(again.listings == first.listings && again.report.questions == first.report.questions, "\(config)")
        for answer in try #require(first.report.questions.first).answers {
            let answered = try source.load(config + answer.line, in: folder)
            #expect(
                try answered.questions == [] && answered.listings == source.load(answer.line).listings,
                "\(config)\(answer.line)")
        }
    }

    /// Each gives a refusal, a problem or a notice with a line in it.
    static let suggesting = [
        "Price ($),Price (€)\n10,9\n", "id,price\n1,1.250\n", "id,price\n1,€5\n2,£6\n", "id,price\n1,5 kr\n",
        "id,tarif_a,tarif_amount\n1,5,6\n",
        "id,price,available_from\n1,5,03/04/2031\n", "id,price,status\n1,5,draft\n2,6,active\n",
        "id,name,price\n1,Caf\u{E9},5\n",
        #"[{"id":1,"price":5,"floor":2}]"#, #"{"a":[{"price":1}],"b":[{"price":2}]}"#,
        #"{"blurMetres":300,"listings":[{"price":5}]}"#,
        #"{"taxs":[],"listings":[{"price":5}]}"#, #"{"languages":{"en":1},"listings":[{"price":5}]}"#,
        #"{"listings":[{"id":1,"price":5}],"bookings":{"b1":{"date":"2031-07-01"}}}"#,
        #"{"listings":[{"code":"a","price":5}],"bookings":[{"listing_id":"a","date":"2031-07-01"}]}"#,
        #"{"hotels":[{"id":1}],"rooms":[{"id":7,"hotelId":1,"price":5}],"bookings":[{"roomId":7,"date":"2031-07-01"}]}"#,
        #"{"exchangeRates":{"GBP":0.8},"listings":[{"price":5}]}"#,
        #"{"inclusiveEndDates":false,"listings":[{"price":5,"calendar":[{"startDate":"2031-07-01","endDate":"2031-07-01","blocked":true}]}]}"#,
    ]

    @Test(arguments: suggesting)
    func everyLineOfAMessageWorksWhenPasted(text: String) throws {
        let bytes = text.contains("Caf") ? text.unicodeScalars.map { UInt8($0.value) } : Array(text.utf8)
        func messages(_ config: String?) -> (said: [String], isRefused: Bool) {
            do {
                let loaded = try load(bytes, config: config)
                return (loaded.problems + loaded.report.notices, false)
            } catch {
                return (["\(error)".split(separator: "/catalog: ").last.map(String.init) ?? ""], true)
            }
        }
        let suggestions = messages(nil).said.flatMap { message in Self.lines(in: message).map { (message, $0) } }
        #expect(!suggestions.isEmpty)
        for (message, line) in suggestions {
            let after = messages(line)
            #expect(!after.isRefused && !after.said.contains(message), "\(line): \(after.said)")
        }
    }

    private static func lines(in message: String) -> [String] {
        var lines: [String] = []
        var depth = 0
        for character in message where depth > 0 || character == "{" {
            if depth == 0 { lines.append("") }
            lines[lines.count - 1].append(character)
            depth += character == "{" ? 1 : character == "}" ? -1 : 0
        }
        return lines
    }

    @Test(arguments: [
        #""securityDeposit":300"#, #""commission":15"#, #""parkingFee":12"#, #""breakfast_price":9"#,
        #""extraBedFee":20"#, #""cityTax":0"#,
        #""cityTax":null"#, #""originalPrice":140"#, #""taxIncluded":true"#, #""response_rate":"98%""#,
        #""click_rate":7"#,
        #""host":{"serviceFee":3}"#, #""checkInTime":"15:00""#, #""createdAt":"2020-01-01T10:00:00Z""#,
        #""instantBookable":false"#,
        #""reviews":[{"date":"2026-01-01","rating":4}]"#, #""priceUnit":"night""#, #""lateCheckoutFee":30"#,
        #""availability_365":12"#,
        #""payments":[{"date":"2026-01-01","amount":400}]"#, #""insuranceStatus":"pending""#, #""coffee":2"#,
        #""priceRange":"$$""#,
    ])
    func whatIsOrdinaryDrawsNone(members: String) throws {
        let loaded = try Source("", members).load()
        #expect(
            loaded.questions == [] && loaded.problems == [] && loaded.offered == ["1", "2"]
                && loaded.listings[0].rules.isEmpty)
    }

    @Test func aFieldThatFirstAppearsLateIsJudgedThen() throws {
        let rows =
            (1...1500).map { #"{"id":\#($0),"price":5}"# } + [
                #"{"id":0,"price":5,"terms":{"minNights":3},"cityTax":2}"#
            ]
        let loaded = try load("[\(rows.joined(separator: ","))]")
        #expect(
            loaded.questions == ["cityTax"] && loaded.offered.count == 1500 && loaded.listings.last?[.minNights] == 3)
    }
}
