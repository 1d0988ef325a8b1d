import StayCatalog
import StayModel
import StayServer

/// The options of every command that reads a catalog.
enum CatalogFlags {
    static let source = Operand(
        "CATALOG", variable: ServiceFlags.catalog.variable,
        help: "A file or a postgresql:// or mysql:// URL. [\(ServiceFlags.catalog.variable)]")

    static let config = Option(
        "config", value: "FILE", shared: true,
        help: "A config file: field paths, SELECTs, currency, fees, taxes and ranking.")
    static let publish = Option(
        "publish", value: "FIELDS", shared: true,
        help: "Other fields of the source to return, comma-separated, or * for all.")
    static let idsAsStrings = Option("ids-as-strings", shared: true, help: "Return every id as a string.")
    static let feeds = Option(
        "feeds", value: "FOLDER", shared: true, help: "iCal files that block dates: ID.ics, or ID/NAME.ics.")
    static let today = Option(
        "today", value: "DAY", shared: true, help: "The day to take for today, for tests and old data.")

    static let all = [config, publish, idsAsStrings, feeds, today]

    static func options(_ arguments: Arguments) throws -> CatalogOptions { try handlerOptions(arguments).forCatalog }

    static func handlerOptions(_ arguments: Arguments) throws -> Handler.Options {
        var options = Handler.Options()
        options.config = arguments[config]
        options.publish = arguments.list(publish)
        options.idsAsStrings = arguments.isSet(idsAsStrings)
        options.feeds = arguments[feeds]
        options.today = try arguments[today].map { text in
            guard let day = CalendarDay(text) else { throw arguments.invalid(today, expected: "a day, as YYYY-MM-DD") }
            return day
        }
        return options
    }
}
