import StayCStemmer

/// libstemmer's stemmers for some languages. It keeps state between calls, so one thread uses it.
package final class Stemmer {
    /// Nothing longer is a word that has other forms.
    private static let maxWordBytes = 64
    /// Words whose stems are other words to a guest: parking is no park.
    private static let ownStems = ["parking", "living", "reading", "evening", "housing", "accessible"].map {
        Array($0.utf8)
    }

    /// Bokmål and Nynorsk, which the library has under one name.
    private static let norwegian = ["nb", "nn"]

    private let stemmers: [OpaquePointer]

    /// - Parameter languages: ISO 639 codes. One that the library does not have leaves words as they are.
    package init(languages: [String]) {
        stemmers = languages.compactMap { sb_stemmer_new(Self.norwegian.contains($0) ? "no" : $0, "UTF_8") }
    }

    package static func knows(_ language: String) -> Bool { !Stemmer(languages: [language]).stemmers.isEmpty }

    deinit {
        for stemmer in stemmers { sb_stemmer_delete(stemmer) }
    }

    /// The folded stems of a word that has its accents, which some languages' rules need.
    package func stems(ofAccented word: String) -> [[UInt8]] {
        stems(of: Array(word.utf8)).map { Folding.fold(String(decoding: $0, as: UTF8.self)) }
    }

    /// The distinct stems of a word in lower case, the first language's first. There is always one.
    package func stems(of word: [UInt8]) -> [[UInt8]] {
        guard word.count <= Self.maxWordBytes, !Self.ownStems.contains(word) else { return [word] }
        var stems: [[UInt8]] = []
        for stemmer in stemmers {
            guard let start = sb_stemmer_stem(stemmer, word, Int32(word.count)) else { continue }
            let stem = (0..<Int(sb_stemmer_length(stemmer))).map { start[$0] }
            if !stem.isEmpty, !stems.contains(stem) { stems.append(stem) }
        }
        return stems.isEmpty ? [word] : stems
    }
}
