import StayCatalog
import StayFormats
import StayRules
import TestSupport
import Testing

struct PriceRuleReadingTests {
    private static let json = """
        {"currency":"USD","exchangeRates":{"KWD":0.3071},"listings":[
          {"id":1,"pricePerNight":30.125,"currency":"KWD","timeZone":"Asia/Kuwait","maxAdults":2,
           "childPrices":[{"maxAge":5,"perNight":1.005}],"fees":[{"name":"Linen","perGuest":2.125,"fromAge":3}],
           "promotions":[{"name":"Early","percent":10,"minDaysAhead":30,"code":"GO"}],
           "calendar":[{"startDate":"2027-07-01","endDate":"2027-08-01","weeklyPrice":200.003,"weekdays":["sat","sun","mon"]},
                       {"startDate":"2027-07-02","endDate":"2027-07-04","blocked":true}]}]}
        """

    @Test func tablesGiveWhatJSONGives() throws {
        let database = try load(
            sql: """
                CREATE TABLE listings(id, price, currency, time_zone, max_adults, child_prices);
                INSERT INTO listings VALUES (1, 30.125, 'KWD', 'Asia/Kuwait', 2, '[{"maxAge":5,"perNight":1.005}]');
                CREATE TABLE fees(id, listing_id, name, per_stay, per_guest, from_age, created_at);
                INSERT INTO fees VALUES (9, 1, 'Linen', NULL, 2.125, 3, '2026-01-01');
                CREATE TABLE promotions(listing_id, name, percent, min_days_ahead, code);
                INSERT INTO promotions VALUES (1, 'Early', 10, 30, 'go');
                CREATE TABLE calendar(listing_id, start_date, end_date, weekly_price, weekdays, blocked);
                INSERT INTO calendar VALUES (1, '2027-07-01', '2027-08-01', 200.003, 'Sat - Monday', NULL),
                    (1, '2027-07-01T22:00:00Z', '2027-07-04T00:30:00+03:00', NULL, NULL, 1);
                CREATE TABLE settings(name, value);
                INSERT INTO settings VALUES ('currency', 'USD'), ('exchangeRates', '{"KWD":0.3071}')
                """)
        var expected = try load(Self.json).listings
        #expect(expected[0].calendar.map(\.rules.price) == [28_572, 28_571, nil])
        expected[0].extras = []
        #expect(database.listings == expected && database.problems == [])
    }

    @Test func aSpreadsheetHasARuleInEachCell() throws {
        let loaded = try load(
            """
            id;price;currency;Turnover nights;Fewer guests discount;fees
            1;80,50;£;1;7,25;"[{""name"":""Linen"",""perStay"":12}]"
            2;90;;;;
            """, config: #"{"currency":"EUR","exchangeRates":{"GBP":0.85}}"#)
        #expect(loaded.listings.map(\.currency?.code) == ["GBP", nil] && loaded.prices == [8_050, 9_000])
        #expect(loaded.listings[0][.fewerGuestsDiscount] == 725 && loaded.listings[0][.turnoverNights] == 1)
        #expect(loaded.listings[0].rules.fees == [Surcharge(name: "Linen", charge: .perStay(1_200))])
    }

    static let faults = [
        (#""fees":[{"name":"A","perStay":5,"perNight":1}]"#, "fees"),
        (#""fees":[{"name":"A","perStay":5,"currency":"GBP"}]"#, "fees"),
        (#""childPrices":[{"maxAge":5}]"#, "childPrices"),
        (#""fees":[\#(Array(repeating: #"{"name":"A","perStay":1}"#, count: 21).joined(separator: ","))]"#, "fees"),
        (#""timeZone":"Mars/Base""#, "timeZone"), (#""turnoverNights":-1"#, "turnoverNights"),
    ]

    @Test(arguments: faults, [1, 2])
    func aBadRuleCostsItsRowInEitherFormat(fault: (member: String, field: String), format: Int) throws {
        let loaded = try load(
            #"{"stayedgeFormat":\#(format),"listings":[{"id":1,"price":9},{"id":7,"price":9,\#(fault.member)}]}"#)
        #expect(
            loaded.ids == ["1"] && loaded.report.problems.map(\.field) == [fault.field]
                && loaded.report.problems[0].id == 7)
    }

    @Test func aBrokenPromotionGivesNoCodeAway() throws {
        let loaded = try load(
            #"[{"price":9},{"price":9,"promotions":[{"name":"A","code":"SECRET","percnt":5}]}]"#,
            options: .publishingAll)
        let shown =
            loaded.report.questions.map(\.description) + loaded.report.notices
            + loaded.listings.flatMap(\.others.values)
        #expect(shown.contains { $0.contains("percnt") } && !shown.contains { $0.lowercased().contains("secret") })
        #expect(loaded.offered == ["1"])
    }

    @Test func aBadCalendarRuleClosesItsNights() throws {
        let loaded = try load(#"[{"price":9,"calendar":[{"date":"2027-07-01","price":5,"weekdays":[6]}]}]"#)
        #expect(loaded.listings[0].blocks == ["2027-07-01/2027-07-02"])
    }

    @Test func aSettingThatMeansSomethingElseIsRefusedUntilItIsIgnored() throws {
        let catalog = #"{"fees":{"a":1},"listings":[{"id":1,"price":9,"fees":{"cleaning":3}}]}"#
        expectRefusal(#"{"ignore": ["settings.fees"]}"#) { try load(catalog) }
        #expect(try load(catalog, config: #"{"ignore": ["settings.fees"]}"#).listings[0][.cleaningFee] == 300)
    }

    @Test func aListingThatNoRateOrFlatAmountSuitsIsSkipped() throws {
        let loaded = try load(
            """
            {"exchangeRates":{"GBP":0.8,"CAD":1.4,"AUD":1.5},"currency":"EUR",
             "taxes":{"default":[{"name":"City","perNight":2}],"uk":[{"name":"Levy","perNight":1,"currency":"GBP"}]},"listings":[
              {"id":1,"price":9,"currency":"GBP","taxRegion":"uk"},{"id":2,"price":9,"currency":"GBP"},{"id":3,"price":9,"taxRegion":"uk"},
              {"id":4,"price":9,"currency":"CHF"},{"id":5,"price":9,"currency":"XYZ"},{"id":6,"price":9,"currency":"$"},{"id":7,"price":9}]}
            """)
        #expect(
            loaded.ids == ["1", "7"] && loaded.report.problems.map(\.field) == Array(repeating: "currency", count: 5))
    }

    static let ratesFiles = [
        """
        <?xml version="1.0" encoding="UTF-8"?><gesmes:Envelope xmlns:gesmes="g"><Cube>
        <Cube time='2027-01-05'><Cube currency='USD' rate='1.25'/><Cube currency='JPY' rate='160'/></Cube>
        <Cube time='2027-01-04'><Cube currency='USD' rate='1.5'/></Cube></Cube></gesmes:Envelope>
        """,
        "Date, USD, JPY, \n05 January 2027, 1.25, 160, \n",
        "Date,USD,JPY,CYP,\r\n2027-01-04,1.5,170,N/A,\r\n2027-01-05,1.25,160,N/A,\r\n",
        #"{"timestamp":1,"base":"USD","rates":{"BTC":1e-12,"EUR":0.8,"JPY":128,"USD":1,"VEF_BLKMKT":9}}"#,
    ]

    @Test(arguments: ratesFiles)
    func aFileOfRatesMayHaveAnyBaseAndMustBeWhole(text: String) throws {
        let rates = try RatesFile.rates(in: RatesText(Array(text.utf8)), for: .usd)
        #expect(Conversion(from: .usd, to: Currency("JPY"), at: rates)?.convert(10_000) == 12_800)
        #expect(rates.sorted.map(\.currency.code) == ["EUR", "JPY", "USD"])
        #expect(throws: FormatError.self) { try RatesText(Array(text.utf8.dropLast(9))) }
        expectRefusal("no rate for the catalog's CHF") {
            try RatesFile.rates(in: RatesText(Array(text.utf8)), for: Currency("CHF"))
        }
    }
}
