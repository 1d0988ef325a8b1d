import StaySupport
import StaySystem
import Synchronization

/// The system's word lists for some languages. A language whose list is not installed has no words.
package struct Dictionaries: Sendable {
    private static let files = [
        "en": "american-english", "de": "ngerman", "es": "spanish", "fr": "french", "it": "italian", "nl": "dutch",
        "pt": "portuguese",
    ]
    /// Each is read when a search first meets a word that no listing has.
    private static let known = Mutex<[String: WordSet]>([:])

    let languages: [String]

    /// German writes every noun with a capital.
    package func hasWord(_ word: [UInt8]) -> Bool {
        languages.contains {
            Self.words(of: $0).has(word) || ($0 == "de" && Self.words(of: $0).has(Self.capitalised(word)))
        }
    }

    package func hasName(_ word: [UInt8]) -> Bool {
        languages.contains { Self.words(of: $0).has(Self.capitalised(word)) }
    }

    private static func capitalised(_ word: [UInt8]) -> [UInt8] {
        let text = String(decoding: word, as: UTF8.self)
        return Array((text.prefix(1).uppercased() + text.dropFirst()).utf8)
    }

    private static func words(of language: String) -> WordSet {
        known.withLock { known in
            if let words = known[language] { return words }
            let list = files[language].flatMap { name -> [UInt8]? in
                guard let file = try? OpenFile("/usr/share/dict/" + name) else { return nil }
                return try? file.prefix(file.length)
            }
            let words = (list ?? []).withBytes { WordSet($0) }
            known[language] = words
            return words
        }
    }
}
