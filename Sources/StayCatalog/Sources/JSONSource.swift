import StayFormats
import StaySystem

/// The records of a JSON file in any of its shapes.
struct JSONSource: RecordSource {
    /// What APIs and exports call their list of records, best first.
    private static let listNames = FieldName.list(
        """
        listings hotels properties stays rentals accommodations results data value records features items rows \
        documents docs hits
        """)
    private static let calendarNames = FieldName.list("calendar calendars availability availabilities")
    private static let bookingNames = FieldName.list("bookings reservations blockedDates bookedDates unavailableDates")

    private(set) var name: String
    let traits = SourceTraits()
    private let outline: JSONOutline
    /// The text of each member that is named as a setting is.
    private let settingTexts: [(path: [String], text: [UInt8])]
    /// The steps to the array of records. Empty if the file is that array, or is a series of records.
    private var path: [String]
    private let text: TextFile
    private var envelope: Envelope

    init(_ text: TextFile, configuredPath: String?, names: FieldNames) throws {
        self.text = text
        name = text.name
        envelope = Envelope(names: names)
        // An API's export may keep its records under "attributes", so such a setting is looked into as well.
        let whole = try? JSONOutline(text.store) { RawSettings.Name($0) != nil || BlurNames.asksForBlur($0) }
        if let whole,
            !whole.kept.contains(where: Self.mayHoldRecords)
                || (configuredPath == nil && whole.arrays.contains(["listings"]))
        {
            outline = whole
        } else {
            outline = try JSONOutline(text.store) {
                RawSettings.Name($0)?.isNewer == false || BlurNames.asksForBlur($0)
            }
        }
        // One that is too large to keep must not pass for absent.
        let unkept = outline.names.filter { RawSettings.Name($0)?.isNewer == true }
        settingTexts = outline.kept + (whole?.kept ?? unkept.map { ([$0], Array(#""too large""#.utf8)) })
        let candidates = try Self.paths(in: outline, configured: configuredPath, names: names)
        path = candidates.first ?? []
        guard candidates.count > 1 else { return }
        let likeliest = candidates.first { hasPrices(at: $0, names: names) } ?? path
        throw FormatError(
            "more than one list could be the listings: \(listed(candidates.map { $0.joined(separator: ".") })); "
                + "say which in a config file (--config): "
                + ConfigLine.setting("listings", likeliest.joined(separator: ".")))
    }

    private func hasPrices(at path: [String], names: FieldNames) -> Bool {
        var list = self
        list.path = path
        var isPriced = false
        try? list.read(.first(1)) { row in
            let members = try row.record.get().children.map(\.key.string)
            isPriced = names.best(for: .pricePerNight, among: members) != nil
        }
        return isPriced
    }

    var format: String {
        outline.shape == .lines
            ? "JSON Lines" : path.isEmpty ? "JSON" : "JSON, under \(quoted(path.joined(separator: ".")))"
    }

    /// The settings in the objects that hold the records.
    func settings() throws(FormatError) -> RawSettings {
        var settings = RawSettings()
        for (place, text) in settingTexts where !path.isEmpty && !path.starts(with: place) {
            let name = place[place.count - 1]
            if path.starts(with: place.dropLast()) {
                try settings.set(name, to: text)
            } else if BlurNames.asksForBlur(name) {
                settings.noteStrayBlur(place.joined(separator: "."), json: text)
            }
        }
        for name in unreadNames where !BlurNames.asksForBlur(name) { settings.passOver(name) }
        return settings
    }

    /// The lists of calendar entries and of bookings that stand beside the records.
    /// - Throws: If there are dates in another shape, since their nights would otherwise be on offer.
    func calendarRows() throws -> [CalendarRows] {
        guard !path.isEmpty else { return [] }
        let lists = outline.arrays.filter { $0 != path && path.starts(with: $0.dropLast()) }
        let others = outline.names.filter { $0 != path[0] && Self.kind(named: $0) != nil && !lists.contains([$0]) }
        let kept = others.isEmpty ? [] : try JSONOutline(text.store, keeping: others.contains).kept
        for (place, json) in kept where place.count == 1 && json.contains(where: \.isDigit) {
            guard json.withBytes(BookingText.isJSON) else { continue }
            throw FormatError(
                "\(quoted(place[0])), beside the listings, is not a list of rows with listing_id, start_date and end_date; "
                    + "make it one, or move its entries into their listings")
        }
        return lists.compactMap { place -> CalendarRows? in
            guard let kind = place.last.flatMap(Self.kind) else { return nil }
            var rows = self
            rows.name = printable(place.joined(separator: "."))
            rows.path = place
            rows.envelope = Envelope(names: FieldNames(configured: [.pricePerNight: nil]))
            return (rows, kind)
        }
    }

    private static func mayHoldRecords(_ member: (path: [String], text: [UInt8])) -> Bool {
        member.path.last.flatMap { RawSettings.Name($0) }?.isNewer == true && member.text.contains(UInt8(ascii: "["))
    }

    private static func kind(named name: String) -> CalendarDecoder.Kind? {
        let key = FieldName.key(name)
        return calendarNames.contains(key) ? .calendar : bookingNames.contains(key) ? .bookings : nil
    }

    /// Members beside the records that are not read, such as a misspelt setting.
    var unreadNames: [String] {
        path.isEmpty
            ? []
            : outline.names.filter {
                $0 != path[0] && RawSettings.Name($0) == nil
                    && (Self.kind(named: $0) == nil || !outline.arrays.contains([$0]))
            }
    }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws {
        try selection.limiting {
            try text.read { source in
                var number = 0
                func take(_ parsed: Result<Value, JSONFault>, line: Int) throws {
                    number += 1
                    let record = parsed.mapError { ValueFault("it is \($0)") }.flatMap { value in
                        value.kind == .object
                            ? .success(envelope.open(value)) : .failure(ValueFault(value, "is not a record"))
                    }
                    // In a file on one line, line numbers say nothing.
                    try visit(Row(number: number, line: line > 1 ? line : nil, position: number, record: record))
                    try selection.stopIfEnough(after: number)
                }
                if case .all = selection, text.isWorthReadingAhead {
                    try JSONReadAhead(source).read(outline.shape, path: path, take)
                } else {
                    try JSONRecordReader(source).read(outline.shape, path: path, take)
                }
            }
        }
    }

    private static func paths(in outline: JSONOutline, configured: String?, names: FieldNames) throws -> [[String]] {
        guard outline.shape == .object else { return [] }
        let dotted = outline.arrays.map { $0.joined(separator: ".") }
        if let configured {
            guard let index = dotted.firstIndex(of: configured) else {
                throw FormatError("it has no list of records at \(quoted(configured)); it has: \(listed(dotted))")
            }
            return [outline.arrays[index]]
        }
        if let own = outline.arrays.first(where: { $0.map(FieldName.key) == ["listings"] }) { return [own] }
        guard !names.hasUsualPrice(among: outline.names) else { return [] }
        let usual = outline.arrays.filter { $0.last.map { listNames.contains(FieldName.key($0)) } == true }
        let others = outline.arrays.filter { !isInsideRecord($0) }
        let unnamed = others.filter { $0.last.flatMap { RawSettings.Name($0) } == nil }
        let candidates = [usual, unnamed].first { !$0.isEmpty } ?? others
        // One listing may have lists of its own.
        return usual.isEmpty && names.best(for: .pricePerNight, among: outline.names) != nil ? [] : candidates
    }

    /// A calendar has prices too, and must not be taken for the listings.
    private static func isInsideRecord(_ path: [String]) -> Bool {
        Envelope.contentNames.contains(path[0]) || path.contains(where: DatabaseLayout.looksLikeAvailability)
    }
}
