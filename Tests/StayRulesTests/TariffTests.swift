import StayIndex
import StayModel
import StayPricing
import StayRules
import StaySupport
import TestSupport
import Testing

struct TariffTests {
    private func tariff(_ listing: Listing, fee: Int = 0, taxes: [Surcharge] = []) -> Tariff {
        var settings = CatalogSettings()
        settings.serviceFee = Percent(millionths: fee)
        settings.taxes = ["default": taxes]
        return Tariff(listing, settings: settings).with(
            listing.calendar, during: DateRange(checkIn: day("2026-01-01"), nights: 2_500))
    }

    /// From a Monday.
    private func stay(_ nights: Int) -> DateRange { DateRange(checkIn: day("2027-08-02"), nights: nights) }

    @Test func publishedExamplesComeOut() {
        let first = tariff(Listing(1, price: 200) { $0[.cleaningFee] = 6_000 }, fee: 140_000)
        #expect(first.bill(for: stay(2), party: Party()).total == 52_440)
        let second = tariff(Listing(2, price: 100) { $0[.cleaningFee] = 5_000 }, fee: 30_000)
        #expect(second.bill(for: stay(4), party: Party()).serviceFee == 1_350)
    }

    @Test func aCalendarPriceBeatsTheWeekendPrice() {
        let listing = Listing(1) {
            $0[.weekendPrice] = 15_000
            $0.calendar = [CalendarEntry("2027-08-07", "2027-08-09", DayRules(price: 1_000))]
        }
        #expect(tariff(listing).bill(for: stay(7), party: Party()).accommodation == 4 * 10_000 + 15_000 + 2 * 1_000)
    }

    @Test(arguments: [(6, 200_000, 0), (7, 200_000, 7_000), (28, 200_000, 56_000), (28, 0, 28_000)])
    func discountsStartAtAWeekAndAtFourWeeks(nights: Int, monthly: Int, discount: Int) {
        let listing = Listing(1) {
            $0[.weeklyDiscountPercent] = 100_000
            $0[.monthlyDiscountPercent] = monthly
        }
        #expect(tariff(listing).bill(for: stay(nights), party: Party()).discount == discount)
    }

    @Test func eachKindOfTaxFollowsItsRule() {
        let rules = [
            Surcharge(name: "VAT", charge: .includedPercent(Percent(millionths: 100_000))),
            Surcharge(name: "City", charge: .perGuestNight(600), maxNights: 3, adultsOnly: true),
            Surcharge(name: "Sales", charge: .percent(Percent(millionths: 88_750)), exemptFromNights: 5),
            Surcharge(name: "Entry", charge: .perStay(125)),
        ]
        let party = Party(guests: 3, children: 1)
        #expect(
            rules.map { $0.amount(on: 50_000, counting: min(5, $0.maxNights ?? 5), of: 5, party: party) } == [
                4_545, 3_600, nil, 125,
            ])
        #expect(tariff(Listing(1), taxes: rules).bill(for: stay(5), party: party).total == 53_725)
    }

    @Test func theDearestLegalStayDoesNotOverflow() {
        var listing = Listing(id: 1, pricePerNight: Limits.maxAmount)
        listing[.extraGuestFee] = Limits.maxAmount
        listing[.guestsIncluded] = 0
        listing.rules.fees = Array(
            repeating: Surcharge(name: "Most", charge: .perGuestNight(Limits.maxAmount)), count: 2)
        let taxes = Array(
            repeating: Surcharge(name: "All", charge: .percent(Percent(millionths: 1_000_000))), count: 20)
        let bill = tariff(listing, fee: 1_000_000, taxes: taxes).bill(for: stay(365), party: Party(guests: 1_000))
        #expect(bill.total == 22 * 3_001 * 365 * Limits.maxAmount)
    }

    @Test(arguments: [(10_000, 10_100), (10_001, 10_051)])
    func theAverageNightIsWholeOnlyIfTheListingsPriceIs(price: Int, average: Int) {
        var listing = Listing(id: 1, pricePerNight: price)
        listing.calendar = [CalendarEntry("2027-08-02", "2027-08-03", DayRules(price: 10_100))]
        let tariff = tariff(listing)
        #expect(tariff.pricePerNight(of: tariff.bill(for: stay(2), party: Party())) == average)
    }

    @Test func aScheduleSaysOfEachDayWhatItsEntriesSay() {
        var sampler = Sampler(seed: 1, hasPriceRules: true)
        for listing in sampler.listings(60) {
            let spans = Schedule.settled(listing.calendar)
            #expect(Schedule.settled(spans) == spans)
            let days = Sampler.firstDay.advanced(by: -6)...Sampler.firstDay.advanced(by: 70)
            let schedule = DayTable(spans, during: days)
            for day in days {
                let rules = listing.calendar.filter { $0.holds(on: day) }.map(\.rules)
                let expected = DayRules(
                    blocked: rules.contains(where: \.blocked), price: rules.compactMap(\.price).last,
                    minNights: rules.compactMap(\.minNights).last, maxNights: rules.compactMap(\.maxNights).last,
                    noCheckIn: rules.contains(where: \.noCheckIn), noCheckOut: rules.contains(where: \.noCheckOut),
                    minNightsThrough: rules.compactMap(\.minNightsThrough).last)
                #expect(schedule[day] == expected)
            }
        }
    }
}

extension Tariff {
    fileprivate func bill(for stay: DateRange, party: Party) -> Bill {
        bill(for: stay, StayRequest(window: stay, party: party))!
    }
}
