import StayFormats
import StaySupport
import Testing

struct JSONRecordTests {
    private struct Record: Equatable {
        let text: String?
        let line: Int
    }

    private struct Enough: Error {}

    /// Escapes and brackets fall on every place in a block, and the records fill many batches.
    private func sample(seed: UInt64) -> (json: String, records: [Record]) {
        let pieces = [
            (#"\\"#, #"\"#), (#"\""#, "\""), ("}", "}"), ("[{", "[{"), ("]", "]"), ("é", "é"), ("abcde", "abcde"),
        ]
        var random = SeededRandom(seed: seed)
        var line = 1
        var records: [Record] = []
        let objects = (0..<1_500).map { _ in
            let chosen = (0..<Int.random(in: 0...90, using: &random)).compactMap { _ in
                pieces.randomElement(using: &random)
            }
            let lineEnds = Int.random(in: 0...2, using: &random)
            records.append(Record(text: chosen.map(\.1).joined(), line: line))
            line += lineEnds + 1
            return #"{"in":[{},[]],\#(String(repeating: "\n", count: lineEnds))"text":"\#(chosen.map(\.0).joined())"}"#
        }
        return ("[" + objects.joined(separator: ",\n") + "]", records)
    }

    private func read(_ json: String, ahead: Bool, _ visit: (Record) throws -> Void) throws {
        let source = Array(json.utf8).makeSource()
        func take(_ record: Result<Value, JSONFault>, line: Int) throws {
            try visit(Record(text: record.get()["text"]?.text.string, line: line))
        }
        if ahead {
            try JSONReadAhead(source).read(.array, path: [], take)
        } else {
            try JSONRecordReader(source).read(.array, take)
        }
    }

    @Test(arguments: [1, 2] as [UInt64], [false, true])
    func eachRecordComesWholeWithItsLine(seed: UInt64, ahead: Bool) throws {
        let (json, expected) = sample(seed: seed)
        var records: [Record] = []
        try read(json, ahead: ahead) { records.append($0) }
        #expect(records == expected)
    }

    @Test(arguments: [false, true])
    func aFaultComesAfterTheRecordsBeforeIt(ahead: Bool) {
        let (json, expected) = sample(seed: 3)
        var count = 0
        let fault = #expect(throws: FormatError.self) {
            try read(json.dropLast() + #",{"text":"cut"#, ahead: ahead) { _ in count += 1 }
        }
        #expect(count == expected.count && fault?.description.contains("cut off") == true)
    }

    @Test func readingAheadEndsWhenItsCallerHasHadEnough() {
        #expect(throws: Enough.self) { try read(sample(seed: 4).json, ahead: true) { _ in throw Enough() } }
    }
}
