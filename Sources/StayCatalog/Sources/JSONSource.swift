import StayFormats
import StaySystem

/// The records of a JSON file, or of one list in it.
struct JSONSource: RecordSource {
    var name: String
    let traits: SourceTraits
    private let shape: JSONOutline.Shape
    /// The steps to the array of records. Empty if the file is that array, or is a series of records.
    private let path: [String]
    private let text: TextFile
    private let envelope: Envelope
    /// Set if only the records of one model of a Django fixture are wanted.
    private var model: String?

    init(_ text: TextFile, shape: JSONOutline.Shape, path: [String], envelope: Envelope) {
        self.text = text
        self.shape = shape
        self.path = path
        self.envelope = envelope
        let dotted = path.joined(separator: ".")
        name = path.isEmpty ? text.name : printable(dotted)
        traits = SourceTraits(
            format: shape == .lines ? "JSON Lines" : path.isEmpty ? "JSON" : "JSON, under \(quoted(dotted))",
            lineFormat: shape == .lines ? .json : nil)
    }

    /// Those of a Django fixture, which has the rows of all its tables in one array. Empty for any other file.
    func models() throws -> [String] {
        var models: [String] = []
        func add(_ selection: RowSelection) throws {
            try readAsWritten(selection) { row in
                guard let record = try? row.record.get(), record["fields"]?.kind == .object,
                    let model = record["model"]?.text.string, !models.contains(model),
                    models.count < CatalogLimits.fieldNames
                else { return }
                models.append(model)
            }
        }
        try add(.first(1))
        if !models.isEmpty { try add(.all) }
        return models
    }

    func rows(of model: String) -> JSONSource {
        var rows = self
        (rows.model, rows.name) = (model, printable(model))
        return rows
    }

    func read(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws {
        var count = 0
        try selection.limiting {
            try readAsWritten(model == nil ? selection : .all) { row in
                if let model, case .success(let record) = row.record,
                    record["model"]?.text.elementsEqual(model.utf8) != true
                {
                    return
                }
                var row = row
                row.record = row.record.map(envelope.open)
                try visit(row)
                count += 1
                try selection.stopIfEnough(after: count)
            }
        }
    }

    private func readAsWritten(_ selection: RowSelection, _ visit: (Row) throws -> Void) throws {
        try selection.limiting {
            try text.read { source in
                var number = 0
                func take(_ parsed: Result<Value, JSONFault>, line: Int) throws {
                    number += 1
                    let record = parsed.mapError { ValueFault("it is \($0)") }.flatMap { value in
                        value.kind == .object
                            ? .success(value) : .failure(ValueFault(value, "is not a record"))
                    }
                    // In a file on one line, line numbers say nothing.
                    try visit(Row(number: number, line: line > 1 ? line : nil, position: number, record: record))
                    try selection.stopIfEnough(after: number)
                }
                if case .all = selection, text.isWorthReadingAhead {
                    try JSONReadAhead(source).read(shape, path: path, take)
                } else {
                    try JSONRecordReader(source).read(shape, path: path, take)
                }
            }
        }
    }
}
