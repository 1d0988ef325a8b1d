import StayModel
import StayRules

/// Invents the price rules of format 2. Half of the listings have fees and promotions, as if an agency ran them.
struct SamplePrices: Sendable {
    let firstDay: CalendarDay
    /// Whether there is a clock, which the rules that count days need.
    let hasTimeZone: Bool

    static func add(to settings: inout CatalogSettings) {
        settings.exchangeRates = SampleMarket.rates
        var members = Promotion(name: "Members", reduction: .percent(Percent(whole: 5)))
        members.code = PromoCode("WELCOME")
        settings.promotions = [members]
        for (region, rules) in settings.taxes {
            guard let market = SampleMarket.of(region) else { continue }
            settings.taxes[region] = rules.map { rule in
                var local = market.local(rule)
                local.currency = rule.isFlat ? market.currency : nil
                return local
            }
        }
    }

    func add(to listing: inout Listing, in city: City, with dice: inout Dice) {
        guard !listing.hasLayers else { return move(&listing, to: city) }
        let price = Double(listing[.pricePerNight] ?? 0) / 100
        if dice.chance(0.5) {
            listing.rules.fees = fees(at: price, with: &dice)
            listing.rules.promotions = (1...dice.pick([1, 1, 2, 3])).map { _ in promotion(at: price, with: &dice) }
        }
        if let fee = listing[.extraGuestFee], dice.chance(0.4) {
            listing.rules.childPrices = [
                ChildPrice(maxAge: 2, perNight: 0), ChildPrice(maxAge: 11, perNight: dollars(Double(fee) / 200)),
            ]
            listing[.fewerGuestsDiscount] = dice.maybe(0.3) { _ in dollars(price / 10) }
        }
        listing[.maxAdults] = dice.maybe((listing[.guests] ?? 1) > 3 ? 0.1 : 0) { _ in (listing[.guests] ?? 1) - 2 }
        listing[.turnoverNights] = dice.maybe(0.05) { _ in 1 }
        addCalendarRules(to: &listing, with: &dice)
        if hasTimeZone {
            listing[.freeCancellationDays] = dice.maybe(0.55) { $0.pick([1, 5, 14, 30]) }
            listing[.maxAdvanceDays] = dice.maybe(0.1) { $0.pick([180, 270, 365]) }
        }
        move(&listing, to: city)
    }

    /// Into the city's currency and time zone.
    private func move(_ listing: inout Listing, to city: City) {
        let market = SampleMarket.of(city.taxRegion) ?? SampleMarket.of(city.name)
        if hasTimeZone { listing[text: .timeZone] = market?.timeZone }
        market?.convert(&listing)
    }

    private func fees(at price: Double, with dice: inout Dice) -> [Surcharge] {
        let all = [
            Surcharge(name: "Linen", charge: .perGuest(dollars(dice.between(6, 18))), fromAge: 3),
            Surcharge(name: "Booking fee", charge: .perStay(dollars(dice.between(10, 35)))),
            Surcharge(name: "Energy", charge: .perNight(dollars(price * dice.between(0.02, 0.08))), maxNights: 14),
            Surcharge(name: "Resort fee", charge: .perGuestNight(dollars(dice.between(2, 9))), adultsOnly: true),
            Surcharge(name: "Damage waiver", charge: .percent(Percent(whole: dice.roll(2...5))), exemptFromNights: 28),
        ]
        let first = dice.roll(0...all.count - 1)
        return (0..<dice.pick([1, 1, 2, 2, 3])).map { all[(first + $0) % all.count] }
    }

    private func promotion(at price: Double, with dice: inout Dice) -> Promotion {
        var rule = Promotion(name: "Quiet season", reduction: .percent(Percent(whole: dice.pick([5, 10, 10, 15, 20]))))
        switch dice.roll(hasTimeZone ? 0...5 : 2...5) {
        case 0:
            rule.name = "Early bird"
            rule.minDaysAhead = dice.pick([30, 60, 90])
        case 1:
            rule.name = "Last minute"
            rule.maxDaysAhead = dice.pick([3, 7, 14])
        case 2:
            rule = Promotion(name: "Stay 7, pay 6", reduction: .freeNights(1))
            rule.minNights = 7
        case 3:
            rule = Promotion(name: "Returning guest", reduction: .amount(dollars(price / 4)))
            rule.code = PromoCode("AGAIN")
            rule.minNights = 2
        default:
            rule.startDate = firstDay.advanced(by: dice.roll(0...300))
            rule.endDate = rule.startDate?.advanced(by: dice.roll(30...120))
        }
        return rule
    }

    /// A few let by the week in their season, from Saturday to Saturday, and a few want two nights at weekends.
    private func addCalendarRules(to listing: inout Listing, with dice: inout Dice) {
        let start = firstDay.advanced(by: dice.roll(0...280))
        let saturday = Weekdays(index: 5)
        func entry(_ rules: DayRules, on weekdays: Weekdays) -> CalendarEntry {
            CalendarEntry(start: start, end: start.advanced(by: 70), rules: rules, weekdays: weekdays)
        }
        if dice.chance(0.03) {
            listing.calendar.append(
                entry(DayRules(noCheckIn: true, noCheckOut: true), on: Weekdays.all.subtracting(saturday)))
            listing.calendar += entry(DayRules(), on: .all).priced(byTheWeek: (listing[.pricePerNight] ?? 0) * 8)
        } else if dice.chance(0.05) {
            listing.calendar.append(entry(DayRules(minNightsThrough: 2), on: saturday))
        }
    }
}
