import StayModel
import StayRules
import StaySearch

/// The parameters about words: those of `q`, and those of the response.
extension Arguments {
    /// With `interpret`, replaces the phrases of `q` by the parameters that they stand for. It comes before all else.
    mutating func interpretation(in context: SearchContext) -> Interpretation? {
        guard value(.interpret, as: .flag) == true else { return nil }
        let text = value(.q, as: .words) ?? ""
        guard !hasRefused(Parameter.q.rawValue) else { return nil }
        let interpretation = Interpreter(settings: context.snapshot.settings, today: context.today, given: self)
            .interpretation(of: text)
        remove(.q)
        add(Parameter.q.rawValue, interpretation.q)
        for (name, value) in interpretation.parameters { add(name, value) }
        return interpretation
    }

    /// A catalog in one language leaves the parameter unread.
    mutating func language(in context: SearchContext) -> LanguageTag? {
        has(.language) && !context.snapshot.hasLanguages ? nil : value(.language, as: .language)
    }

    mutating func presentation(in context: SearchContext) -> Presentation {
        Presentation(
            language: language(in: context), hasHeadline: value(.headline, as: .flag) ?? false,
            fields: list(.fields, of: .text, atMost: SearchLimits.maxFields) ?? [])
    }
}

extension ValueKind<TextMatch> {
    static var match: Self {
        Self("exact or forgiving") { text throws(ValueFault) in
            guard case let match = TextMatch(rawValue: text), match == .exact || match == .forgiving else {
                throw .malformed
            }
            return match
        }
    }
}

extension ValueKind<LanguageTag> {
    fileprivate static var language: Self {
        Self("a language's code, such as de or pt-BR") { text throws(ValueFault) in
            guard let tag = LanguageTag(text) else { throw .malformed }
            return tag
        }
    }
}
