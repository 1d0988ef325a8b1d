import StayIndex
import StayModel
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// How a request wants its listings shown. None of it changes which they are.
struct Presentation {
    var language: LanguageTag?
    var hasHeadline = false
    /// With no `looseFields` either, empty is all of them.
    var fields: [String] = []
    /// The `LooseName.key` of each that is not the exact name of a field of the schema.
    var looseFields: [[UInt8]] = []

    func looselyNames(_ member: Bytes) -> Bool {
        !looseFields.isEmpty && looseFields.contains(LooseName.key(of: StoredText(json: member).first ?? ""))
    }

    /// - Parameter members: As `JSONWriter` wrote them: valid, and with no spaces between.
    static func forEachMember(of members: Bytes, _ body: (Bytes) -> Void) {
        var start = 0
        var depth = 0
        var isInText = false
        var index = 0
        while index < members.count {
            switch (Unicode.Scalar(members[index]), isInText) {
            case ("\\", true): index += 1
            case ("\"", _): isInText.toggle()
            case ("{", false), ("[", false): depth += 1
            case ("}", false), ("]", false): depth -= 1
            case (",", false) where depth == 0:
                body(members.part(start..<index))
                start = index + 1
            default: break
            }
            index += 1
        }
        body(members.part(start..<members.count))
    }
}

extension JSONWriter {
    /// Says what became of the text of a search.
    mutating func fields(wordsOf matches: Matches, interpretation: Interpretation?) {
        field("correctedWords", rules: matches.correctedWords) { json, word in
            json.object { json in
                json.field("typed", word.typed)
                json.field("meant", word.meant)
            }
        }
        field("leftOutWords", rules: matches.leftOutWords) { json, word in json.value(word) }
        field("words", rules: matches.takenWords) { json, word in
            json.object { json in
                json.field("text", word.text)
                json.field("taken", word.taken.rawValue)
                json.field("as", rules: word.meanings ?? []) { json, meaning in json.value(meaning) }
            }
        }
        guard let interpretation else { return }
        key("interpretation")
        object { json in
            json.field("q", interpretation.q)
            json.field(parameters: interpretation.parameters)
            json.key("phrases")
            json.array(of: interpretation.phrases) { json, phrase in
                json.object { json in
                    json.field("text", phrase.text)
                    json.field(parameters: phrase.parameters)
                }
            }
        }
    }

    private mutating func field(parameters: [String: String]) {
        key("parameters")
        object { json in
            for (name, value) in parameters.sorted(by: { $0.key < $1.key }) {
                json.key(text: name)
                json.value(value)
            }
        }
    }
}
