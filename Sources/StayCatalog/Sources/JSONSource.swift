import StayFormats

/// The records of a JSON file in any of its shapes.
struct JSONSource: RecordSource {
    /// What APIs and exports call their list of records, best first.
    private static let listNames = FieldName.list(
        """
        listings hotels properties stays rentals accommodations results data value records features items rows \
        documents docs hits
        """)

    let name: String
    let traits = SourceTraits()
    private let outline: JSONOutline
    /// The steps to the array of records. Empty if the file is that array, or is a series of records.
    private let path: [String]
    private let text: TextFile
    private let envelope: Envelope

    init(_ text: TextFile, configuredPath: String?, names: FieldNames) throws {
        (self.text, name, envelope) = (text, text.name, Envelope(names: names))
        outline = try JSONOutline(text.store) { RawSettings.Name($0) != nil }
        path = try Self.path(in: outline, configured: configuredPath, names: names)
    }

    var format: String {
        outline.shape == .lines
            ? "JSON Lines" : path.isEmpty ? "JSON" : "JSON, under \(quoted(path.joined(separator: ".")))"
    }

    /// The settings in the objects that hold the records.
    func settings() throws(FormatError) -> RawSettings {
        var settings = RawSettings()
        for (place, text) in outline.kept where !path.isEmpty && path.starts(with: place.dropLast()) {
            try settings.set(place[place.count - 1], to: text)
        }
        return settings
    }

    /// Members beside the records that are not read, such as a misspelt setting or a list of bookings.
    var unreadNames: [String] {
        path.isEmpty ? [] : outline.names.filter { $0 != path[0] && RawSettings.Name($0) == nil }
    }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws {
        try selection.limiting {
            try text.read { source in
                var number = 0
                try JSONRecordReader(source).read(outline.shape, path: path) { parsed, line in
                    number += 1
                    let record = parsed.mapError { ValueFault("it is \($0)") }.flatMap { value in
                        value.kind == .object
                            ? .success(envelope.open(value)) : .failure(ValueFault(value, "is not a record"))
                    }
                    // In a file on one line, line numbers say nothing.
                    try visit(Row(number: number, line: line > 1 ? line : nil, position: number, record: record))
                    try selection.stopIfEnough(after: number)
                }
            }
        }
    }

    private static func path(in outline: JSONOutline, configured: String?, names: FieldNames) throws -> [String] {
        guard outline.shape == .object else { return [] }
        let dotted = outline.arrays.map { $0.joined(separator: ".") }
        if let configured {
            guard let index = dotted.firstIndex(of: configured) else {
                throw FormatError("it has no list of records at \(quoted(configured)); it has: \(listed(dotted))")
            }
            return outline.arrays[index]
        }
        if let own = outline.arrays.first(where: { $0.map(FieldName.key) == ["listings"] }) { return own }
        guard names.best(for: .pricePerNight, among: outline.names) == nil else { return [] }
        let usual = outline.arrays.filter { $0.last.map { listNames.contains(FieldName.key($0)) } == true }
        let candidates = usual.isEmpty ? outline.arrays.filter { !isInsideRecord($0) } : usual
        guard candidates.count > 1 else { return candidates.first ?? [] }
        let choices = candidates.map { $0.joined(separator: ".") }
        throw FormatError(
            "more than one list could be the listings: \(listed(choices)); "
                + "say which in a config file (--config): \"listings\": \(quoted(choices[0]))")
    }

    /// A calendar has prices too, and must not be taken for the listings.
    private static func isInsideRecord(_ path: [String]) -> Bool {
        Envelope.contentNames.contains(path[0]) || path.contains(where: DatabaseLayout.looksLikeAvailability)
    }
}
