import StayRules

/// Taxes of every kind that a catalog can hold. They resemble each place's own, but are not its law.
enum SampleTaxes {
    static let byRegion: [String: [Surcharge]] = [
        "default": [Surcharge(name: "Lodging tax", charge: percent(5))],
        "vat": [vat(20)],
        "usa": [Surcharge(name: "Occupancy tax", charge: percent(13.5), exemptFromNights: 30)],
        "new-york": [
            Surcharge(name: "Sales tax", charge: percent(8.875), exemptFromNights: 90),
            Surcharge(name: "Occupancy tax", charge: percent(5.875), exemptFromNights: 180),
            Surcharge(name: "Unit fee", charge: .perNight(150)),
        ],
        "canada": [
            Surcharge(name: "Sales tax", charge: percent(13)), Surcharge(name: "Lodging tax", charge: percent(4)),
        ],
        "mexico": [Surcharge(name: "IVA", charge: percent(16)), Surcharge(name: "Lodging tax", charge: percent(3.5))],
        "france": [vat(10), Surcharge(name: "Tourist tax", charge: .perGuestNight(550), adultsOnly: true)],
        "rome": [Surcharge(name: "City tax", charge: .perGuestNight(600), maxNights: 10, adultsOnly: true)],
        "italy": [Surcharge(name: "City tax", charge: .perGuestNight(450), maxNights: 5, adultsOnly: true)],
        "spain": [
            vat(10), Surcharge(name: "Tourist tax", charge: .perGuestNight(275), maxNights: 7, adultsOnly: true),
        ],
        "portugal": [Surcharge(name: "Tourist tax", charge: .perGuestNight(400), maxNights: 7, adultsOnly: true)],
        "germany": [vat(7), Surcharge(name: "City tax", charge: percent(7.5))],
        "amsterdam": [vat(21), Surcharge(name: "Tourist tax", charge: percent(12.5))],
        "greece": [Surcharge(name: "Climate fee", charge: .perNight(800))],
        "japan": [vat(10), Surcharge(name: "Accommodation tax", charge: .perGuestNight(130))],
        "emirates": [
            Surcharge(name: "VAT", charge: percent(5)), Surcharge(name: "Permit fee", charge: .perStay(1_000)),
        ],
    ]

    private static func percent(_ value: Double) -> Surcharge.Charge {
        .percent(Percent(millionths: Int(value * 10_000)))
    }

    private static func vat(_ value: Int) -> Surcharge {
        Surcharge(name: "VAT", charge: .includedPercent(Percent(whole: value)))
    }
}

extension Percent {
    init(whole: Int) { self.init(millionths: whole * 10_000) }
}
