import StayModel

/// What an owner should know but need not mend. None stands beside a wrong answer: that would be an open question.
enum Notice: Equatable, CustomStringConvertible {
    case hiddenRows(count: Int, causes: String)
    case unknownStatuses(lenient: ConfigValue)
    case emptyFlags(lenient: ConfigValue)
    case statuses(blocking: Bool, String)
    case currencyInferred(String)
    case noCurrency
    case selectReadsClock, dailyRates, inclusiveEnds
    case unaskedTables([String])
    case roomsAsHotels(String)
    case unpublishedJSON([String])
    case withheld([String])
    case unnamed([String])
    case missingPath(String, field: String)
    case missingAttribute(String, hint: String)
    case unknownPublished([String])
    case rowsWithoutID(Int)
    case guessedID(String)
    case grouped(by: String)
    case roomless(Int)
    case orphans([String])
    case unsavedFeeds, unknownFeedZone
    case feedPastHorizon(CalendarDay)
    /// Of a file's format or a database's rights, in its own words.
    case source(String)

    var description: String {
        func line(_ value: ConfigValue) -> String { "put in a config file: \(value)" }
        return switch self {
        case .hiddenRows(let count, let causes):
            "Hidden as deleted, draft or not on offer: \(count) of the rows, where \(causes). "
                + "To offer them, \(line(.setting("showUnpublished", true)))"
        case .unknownStatuses(let lenient):
            "A status that is not known hides its row. To hide only drafts, deleted rows and the like, \(line(lenient))"
        case .emptyFlags(let lenient):
            "A flag that is NULL counts as false, as it does in SQL. To offer those rows, \(line(lenient))"
        case .statuses(let blocking, let tally):
            "Statuses that block \(blocking ? "their nights" : "nothing"): \(tally)."
        case .currencyInferred(let code):
            "The currency is \(code), going by the prices. The currency setting overrides that."
        case .selectReadsClock:
            "A SELECT or a view reads the clock, so a server loads the whole catalog again every quarter of an hour."
        case .dailyRates:
            "A hotel with a rate for each plan and day sells no other night. To sell those at the room type's price, "
                + line(Mapping.Part(.listings).line(unsetting: ["onlyPricedNights"]))
        case .inclusiveEnds:
            "Seasons hold for the night of their end, as their dates show. If an end is the day after, "
                + line(.setting("inclusiveEndDates", false))
        case .noCurrency:
            "No currency is stated, so amounts are bare numbers. For dollars, \(line(.setting("currency", "USD")))"
        case .unaskedTables(let tables):
            "Read without being named: \(listed(tables)). To leave them out, \(line(.setting("ignore", ConfigValue(tables))))"
        case .roomsAsHotels(let table):
            "Each hotel is a listing. For one listing a row of \(quoted(table)), \(line(.setting("listings", table)))"
        case .unpublishedJSON(let paths):
            "Not returned until publish lists them: \(listed(paths)). To return all, \(line(.setting("publish", ConfigValue(["*"]))))"
        case .withheld(let paths):
            "Withheld because they look private: \(listed(paths)). To return one, name it in --publish."
        case .unnamed(let subjects):
            "Not read, since the config is complete and does not name them: \(listed(subjects))."
        case .missingPath(let path, let field): "No row has \(quoted(path)), which the config gives for \(field)."
        case .missingAttribute(let name, let hint): "No row has the attribute \(quoted(name)).\(hint)"
        case .unknownPublished(let names): "publish lists names that are no column: \(listed(names))."
        case .rowsWithoutID(let count):
            "Rows with no id (\(count)) use their position, which changes when rows are added or removed."
        case .guessedID(let path):
            "Ids are those of \(quoted(path)). For each row's position, \(line(Mapping.Part(.listings).line(unsetting: ["id"])))"
        case .grouped(let path):
            "Rows with the same \(quoted(path)) are one listing. For a listing in each row, \(line(Mapping.Part(.listings).line(unsetting: ["id"])))"
        case .roomless(let count): "Listings with no room or no night that has a price (\(count)) are not shown."
        case .orphans(let ids): "Other rows or feeds name ids that no usable listing has: \(listed(ids))."
        case .unsavedFeeds: "The cache folder cannot be written to, so a restart forgets the feeds' last good blocks."
        case .unknownFeedZone:
            "A feed names a time zone that it does not define and that is not known here, so its times count as local."
        case .feedPastHorizon(let horizon):
            "A feed has an event that repeats past the horizon, so its listing is not bookable from \(horizon) on."
        case .source(let text): text
        }
    }
}
