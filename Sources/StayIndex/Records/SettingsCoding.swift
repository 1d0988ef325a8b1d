import StayRules
import StaySupport

/// The stored form of the settings that answers depend on. The blur's key is left out: it is a secret, and the
/// stored locations are already blurred.
extension CatalogSettings {
    var encoded: [UInt8] {
        var buffer = ByteBuffer()
        buffer.append(string: currency.code)
        buffer.append(string: timeZone?.name ?? "")
        buffer.append(number: serviceFee.millionths)
        buffer.append(optionalNumber: ratingScale?.millionths)
        buffer.append(number: blurMeters)
        for weight in [ranking.rating, ranking.popularity, ranking.value, ranking.proximity, ranking.text] {
            buffer.append(varint: weight.bitPattern)
        }
        for (region, rules) in taxes.sorted(by: { $0.key < $1.key }) {
            buffer.append(string: region)
            buffer.append(number: rules.count)
            for rule in rules { rule.append(to: &buffer) }
        }
        return buffer.bytes
    }

    package init(encoded bytes: Bytes) throws(SnapshotError.Cause) {
        self.init()
        var reader = ByteReader(bytes)
        guard let currency = Currency(code: reader.string()) else { throw .damaged("its currency is unreadable") }
        self.currency = currency
        let zone = reader.string()
        timeZone = TimeZoneRules(named: zone)
        guard timeZone != nil || zone.isEmpty else { throw .unknownTimeZone(zone) }
        serviceFee = Percent(millionths: reader.number())
        ratingScale = reader.optionalNumber().map(Rating.init(millionths:))
        blurMeters = reader.number()
        func weight() -> Double { Double(bitPattern: UInt64(truncatingIfNeeded: reader.number())) }
        ranking.rating = weight()
        ranking.popularity = weight()
        ranking.value = weight()
        ranking.proximity = weight()
        ranking.text = weight()
        while !reader.isAtEnd, !reader.isOverrun {
            let region = reader.string()
            let count = reader.number().clamped(to: 0...Limits.maxTaxRules)
            taxes[region] = (0..<count).map { _ in TaxRule(reading: &reader) }
        }
        guard !reader.isOverrun else { throw .damaged("its settings are unreadable") }
    }
}

extension TaxRule {
    fileprivate func append(to buffer: inout ByteBuffer) {
        let (kind, amount) =
            switch charge {
            case .percent(let percent): (0, percent.millionths)
            case .includedPercent(let percent): (1, percent.millionths)
            case .perStay(let amount): (2, amount)
            case .perNight(let amount): (3, amount)
            case .perGuestNight(let amount): (4, amount)
            }
        buffer.append(string: name)
        buffer.append(number: kind)
        buffer.append(number: amount)
        buffer.append(optionalNumber: maxNights)
        buffer.append(adultsOnly ? 1 : 0)
        buffer.append(optionalNumber: exemptFromNights)
    }

    fileprivate init(reading reader: inout ByteReader) {
        let name = reader.string()
        let kind = reader.number()
        let amount = reader.number()
        let charge: Charge =
            switch kind {
            case 0: .percent(Percent(millionths: amount))
            case 1: .includedPercent(Percent(millionths: amount))
            case 2: .perStay(amount)
            case 3: .perNight(amount)
            default: .perGuestNight(amount)
            }
        self.init(
            name: name, charge: charge, maxNights: reader.optionalNumber(), adultsOnly: reader.byte() != 0,
            exemptFromNights: reader.optionalNumber())
    }
}
