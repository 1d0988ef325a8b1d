import StayFormats
import StayModel
import StayRules
import StaySupport

@testable import StayCatalog

enum CatalogTargets {
    /// Whatever is accepted must be within the limits, and must be written as valid JSON.
    static func catalog(_ input: [UInt8]) {
        var listings: [Listing] = []
        guard let reader = try? CatalogReader(file: input, name: "input", options: CatalogOptions(publish: ["*"])),
            (try? reader.read { listings.append($0) }) != nil
        else { return }
        let parser = JSONParser()
        for listing in listings {
            precondition((1...Limits.maxAmount).contains(listing[.pricePerNight] ?? 0))
            precondition((1...Limits.maxGuests).contains(listing[.guests] ?? 1))
            precondition(listing.calendar.allSatisfy { CalendarDay.supported.contains($0.start) && $0.start < $0.end })
            let json = JSONWriter.bytes { listing.write(to: &$0, settings: reader.settings) }
            guard let written = try? json.withBytes(parser.parse) else { preconditionFailure("not JSON") }
            let names = written.children.map { Array($0.key) }
            precondition(Set(names).count == names.count, "a name is written twice")
        }
    }

    /// One cell, read as each kind of value.
    static func values(_ input: [UInt8]) {
        let builder = RecordBuilder()
        input.withBytes { text in
            builder.begin()
            builder.add(.empty, unchecked: text)
            for cell in builder.finish().children {
                let notation = Notation(timeZone: rome, decimalSeparator: [nil, .point, .comma][input.count % 3])
                if let amount = try? notation.amount(cell) { precondition((0...Limits.maxAmount).contains(amount)) }
                _ = try? notation.count(cell, in: 0...Limits.maxCount)
                _ = try? notation.day(cell).description
                _ = try? cell.listingID(isUntyped: true)
                _ = try? LabelsDecoder().labels(cell)
            }
        }
    }

    static func feed(_ input: [UInt8]) {
        let zone = input.count.isMultiple(of: 2) ? rome : nil
        let today = CalendarDay(number: 20_819)
        guard let calendar = try? ICalendar(input, timeZone: zone, today: today) else { return }
        precondition(calendar.stays.allSatisfy { $0.nights > 0 })
    }

    static func rates(_ input: [UInt8]) {
        guard let rates = try? RatesFile.rates(in: RatesText(input), for: .usd) else { return }
        precondition(rates.rates[.usd] != nil && rates.rates.values.allSatisfy(ExchangeRates.limits.contains))
    }

    /// Stops short of reading a catalog with it, which would open whatever files the input names.
    static func config(_ input: [UInt8]) {
        var config = CatalogConfig()
        guard (try? config.read(input)) != nil else { return }
        _ = ConfigValue(config.mapping.written).laidOut()
        _ = try? config.settings.publish()
        guard
            let settings = try? config.settings.decode(
                currency: config.settings.currency() ?? .usd, schema: config.settings.schema())
        else { return }
        _ = settings.entries
    }

    private static let rome = TimeZoneRules(named: "Europe/Rome")
}
