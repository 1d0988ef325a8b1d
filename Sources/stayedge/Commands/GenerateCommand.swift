import Glibc
import StayImport
import StayModel
import StaySupport

/// `stayedge generate`.
enum GenerateCommand: Command {
    private static let listings = Option("listings", value: "N", default: "1000", help: "How many listings.")
    private static let seed = Option("seed", value: "S", default: "1", help: "The same seed gives the same catalog.")
    private static let from = Option(
        "from", value: "DAY", help: "The calendar's first day, which the catalog then takes for today.")

    private static let prices = Option(
        "prices", help: "Add fees, promotions, child prices, weekly lets and ten currencies.")

    private static let rates = Option(
        "rates", help: "Price hotels by head count for each day, and homes by length of stay.")

    private static let hotels = Option("hotels", help: "Make them hotels, with room types and rate plans.")
    private static let hotelShare = Option(
        "hotel-share", value: "PERCENT", default: "0", help: "Make only some of them hotels.")

    private static let forgiving = Option(
        "forgiving", help: "Set its languages to English, so that text is forgiving by default.")

    static let syntax = Syntax(
        name: "generate",
        summary: "Write a synthetic catalog.",
        options: [
            listings, seed, from, prices, rates, hotels, hotelShare, forgiving, CatalogOutput.option,
            CatalogOutput.force,
        ],
        examples: [
            "generate --listings 5000 --seed 1 --out sample.json",
            "generate --listings 1000000 --from 2027-01-01 --out million.sqlite",
        ]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        let count = try arguments.integer(listings, in: 1...100_000_000)
        let seed = UInt64(try arguments.integer(seed, in: 0...Int.max))
        let output = try CatalogOutput(arguments)
        let (firstDay, timeZone) = try start(arguments)
        let share = try arguments.integer(hotelShare, in: 0...100)
        let catalog = SyntheticCatalog(
            count: count, seed: seed, firstDay: firstDay, timeZone: timeZone, hasPriceRules: arguments.isSet(prices),
            hasRates: arguments.isSet(rates), hotelPercent: share == 0 && arguments.isSet(hotels) ? 100 : share,
            languages: arguments.isSet(forgiving) ? ["en"] : [])
        try output.write(catalog.content, count: count)
        Console.error.print("Wrote \(counted(count, "listing")) to \(output.name), with calendars from \(firstDay).")
        return .success
    }

    private static func start(_ arguments: Arguments) throws -> (CalendarDay, TimeZoneRules?) {
        guard let text = arguments[from] else {
            guard let zone = TimeZoneRules(named: "UTC") else { throw CommandFailure("cannot load the time zone UTC") }
            return (zone.day(at: time(nil)), zone)
        }
        guard let day = CalendarDay(text), SyntheticCatalog.firstDays.contains(day) else {
            let range = SyntheticCatalog.firstDays
            throw arguments.invalid(from, expected: "a day from \(range.lowerBound) to \(range.upperBound)")
        }
        return (day, nil)
    }
}
