import StayRules

/// Taxes of every kind that a catalog can hold. They resemble each place's own, but are not its law.
enum SampleTaxes {
    static let byRegion: [String: [TaxRule]] = [
        "default": [TaxRule(name: "Lodging tax", charge: percent(5))],
        "vat": [vat(20)],
        "usa": [TaxRule(name: "Occupancy tax", charge: percent(13.5), exemptFromNights: 30)],
        "new-york": [
            TaxRule(name: "Sales tax", charge: percent(8.875), exemptFromNights: 90),
            TaxRule(name: "Occupancy tax", charge: percent(5.875), exemptFromNights: 180),
            TaxRule(name: "Unit fee", charge: .perNight(150)),
        ],
        "canada": [TaxRule(name: "Sales tax", charge: percent(13)), TaxRule(name: "Lodging tax", charge: percent(4))],
        "mexico": [TaxRule(name: "IVA", charge: percent(16)), TaxRule(name: "Lodging tax", charge: percent(3.5))],
        "france": [vat(10), TaxRule(name: "Tourist tax", charge: .perGuestNight(550), adultsOnly: true)],
        "rome": [TaxRule(name: "City tax", charge: .perGuestNight(600), maxNights: 10, adultsOnly: true)],
        "italy": [TaxRule(name: "City tax", charge: .perGuestNight(450), maxNights: 5, adultsOnly: true)],
        "spain": [vat(10), TaxRule(name: "Tourist tax", charge: .perGuestNight(275), maxNights: 7, adultsOnly: true)],
        "portugal": [TaxRule(name: "Tourist tax", charge: .perGuestNight(400), maxNights: 7, adultsOnly: true)],
        "germany": [vat(7), TaxRule(name: "City tax", charge: percent(7.5))],
        "amsterdam": [vat(21), TaxRule(name: "Tourist tax", charge: percent(12.5))],
        "greece": [TaxRule(name: "Climate fee", charge: .perNight(800))],
        "japan": [vat(10), TaxRule(name: "Accommodation tax", charge: .perGuestNight(130))],
        "emirates": [TaxRule(name: "VAT", charge: percent(5)), TaxRule(name: "Permit fee", charge: .perStay(1_000))],
    ]

    private static func percent(_ value: Double) -> TaxRule.Charge {
        .percent(Percent(millionths: Int(value * 10_000)))
    }

    private static func vat(_ value: Int) -> TaxRule {
        TaxRule(name: "VAT", charge: .includedPercent(Percent(whole: value)))
    }
}

extension Percent {
    init(whole: Int) { self.init(millionths: whole * 10_000) }
}
