import StayFormats
import StaySupport

/// Chooses among the sheets of a workbook, and accounts for those that are left.
final class WorkbookSheets {
    private struct Survey {
        var sheet: Workbook.Sheet
        /// The row that looks most like the header of a calendar. Empty if the sheet is.
        var header: [String]

        var key: String { FieldName.key(String(sheet.name.prefix(100))) }
        var hasCalendarColumns: Bool { (try? CalendarField.idColumn(among: header)) != nil }

        var looksLikeBookings: Bool {
            header.contains { ColumnKind.inCalendar($0) == .date }
                || bookingWords.contains { key.utf8.holds($0.utf8) }
        }
    }

    private static let listingNames = Set(
        FieldName.list("listings homes houses properties stays rentals hotels rooms units apartments villas"))
    private static let bookingWords = FieldName.list("book reserv calend kalend block buchung belegung prenot availab")

    let file: TextFile
    private let workbook: Workbook
    private var surveys: [Survey] = []
    /// The sheets that are read, and as what.
    private var uses: [(sheet: Workbook.Sheet, kind: CalendarDecoder.Kind?)] = []

    init(_ file: TextFile) throws {
        self.file = file
        workbook = try file.checkingUnchanged { try Workbook(file.store) }
        for sheet in workbook.sheets {
            surveys.append(Survey(sheet: sheet, header: try header(of: sheet, kind: ColumnKind.inCalendar)))
        }
    }

    func has(_ name: String) -> Bool { survey(named: name) != nil }

    /// The sheet of that name; without one, that which looks most like listings, and of equals the first.
    func listings(named name: String?, names: FieldNames) throws -> SheetFile {
        let kind = ColumnKind.inListings(names)
        if let name { return use(try required(name), as: nil, columns: kind) }
        var best: (survey: Survey, score: [Int])?
        for survey in surveys where !survey.header.isEmpty {
            let known = try header(of: survey.sheet, kind: kind).filter { kind($0) != .unknown }
            let merits = [
                !survey.hasCalendarColumns, names.best(for: .pricePerNight, among: known) != nil,
                !survey.sheet.isHidden, Self.listingNames.contains(survey.key), !survey.looksLikeBookings,
            ]
            let score = merits.map { $0 ? 1 : 0 } + [min(3, known.count)]
            if best?.score.lexicographicallyPrecedes(score) != false { best = (survey, score) }
        }
        guard let best else { throw FormatError("it is empty") }
        return use(best.survey, as: nil, columns: kind)
    }

    /// The sheet of that name; without one, that which is named for its kind, or else the first that will do.
    func rows(of kind: CalendarDecoder.Kind, named name: String?) throws -> SheetFile {
        if let name { return use(try required(name), as: kind) }
        let other: CalendarDecoder.Kind = kind == .calendar ? .bookings : .calendar
        let usable = unused.filter { $0.hasCalendarColumns && !Self.usualNames(of: other).contains($0.key) }
        let fallback = usable.first { !$0.sheet.isHidden } ?? usable.first ?? unused.first
        guard let survey = usualSurvey(of: kind) ?? fallback else { throw FormatError("it has no sheet to read") }
        return use(survey, as: kind)
    }

    /// The sheet whose name and columns both say that it is of this kind, if it is not read already.
    func usualRows(of kind: CalendarDecoder.Kind) -> SheetFile? { usualSurvey(of: kind).map { use($0, as: kind) } }

    /// Names every sheet that has something in it, but for that of the listings.
    /// - Parameter configuredName: How a config file names a sheet of this workbook for bookings, if it has none yet.
    func notices(configuredName: ((String) -> String)?) -> [String] {
        var notices = uses.compactMap { sheet, kind in
            kind.map { "\(place(of: sheet)) is read as \($0 == .calendar ? "the calendar" : "bookings")." }
        }
        let suspects = unused.filter(\.looksLikeBookings)
        for survey in suspects {
            var remedy = "give it the columns listing_id, start_date and end_date, and name it in the config's bookings"
            if survey.hasCalendarColumns {
                // Read as bookings, a calendar would block its open days too.
                let isCalendar = CalendarField.isCalendar(named: survey.sheet.name, columns: survey.header)
                let part = isCalendar ? "calendar" : "bookings"
                let isFree = !isCalendar || !uses.contains { $0.kind == .calendar }
                let line = configuredName.map { ConfigLine.setting(part, $0(survey.sheet.name)) }
                remedy =
                    (isFree ? line : nil).map { "say so in a config file: \($0)" }
                    ?? "move its rows to the \(part) that \(isCalendar ? "is" : "are") read"
            }
            notices.append(
                "\(place(of: survey.sheet)) looks like bookings but is not read; to block its nights, \(remedy)")
        }
        let others = unused.filter { !$0.looksLikeBookings }.map(\.sheet.name)
        return notices + (others.isEmpty ? [] : ["These sheets of \(file.name) are not read: \(listed(others))."])
    }

    private var unused: [Survey] {
        surveys.filter { survey in !survey.header.isEmpty && !uses.contains { $0.sheet == survey.sheet } }
    }

    private static func usualNames(of kind: CalendarDecoder.Kind) -> [String] {
        kind == .calendar ? ["calendar"] : ["bookings", "reservations"]
    }

    private func usualSurvey(of kind: CalendarDecoder.Kind) -> Survey? {
        unused.first { $0.hasCalendarColumns && Self.usualNames(of: kind).contains($0.key) }
    }

    private func place(of sheet: Workbook.Sheet) -> String { "The sheet \(quoted(sheet.name)) of \(file.name)" }

    /// Excel tells sheets apart without regard to case.
    private func survey(named name: String) -> Survey? {
        surveys.first { $0.sheet.name.lowercased() == name.lowercased() }
    }

    private func required(_ name: String) throws(FormatError) -> Survey {
        if let survey = survey(named: name) { return survey }
        throw FormatError("it has no sheet \(quoted(name)); it has: \(listed(workbook.sheets.map(\.name)))")
    }

    private func use(
        _ survey: Survey, as kind: CalendarDecoder.Kind?,
        columns: @escaping (String) -> ColumnKind = ColumnKind.inCalendar
    ) -> SheetFile {
        uses.append((survey.sheet, kind))
        return SheetFile(file: file, workbook: workbook, sheet: survey.sheet, kind: columns)
    }

    private func header(of sheet: Workbook.Sheet, kind: (String) -> ColumnKind) throws -> [String] {
        try file.checkingUnchanged {
            do throws(FormatError) {
                return try workbook.header(of: sheet, kind: kind)
            } catch {
                throw FormatError("sheet \(quoted(sheet.name)): \(error)")
            }
        }
    }
}
