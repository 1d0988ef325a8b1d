import StaySystem

extension ReadingPlan {
    /// A config file that says all that was given and all that was inferred, once every row has been read.
    /// - Parameter folder: Where it will be kept, since the files that it names start from there.
    func writtenConfig(in folder: String, after report: CatalogReport) throws -> String {
        let home = resolvedPath(folder) + "/"
        func relative(_ path: String) -> String { path.hasPrefix(home) ? String(path.dropFirst(home.count)) : path }
        func file(_ path: String) -> ConfigValue { ConfigValue(relative(resolvedPath(path))) }
        var mapping = try inference.mapping()
        if let files = inference.tables as? FileTables {
            for place in mapping.parts.indices {
                guard let table = mapping.parts[place].table else { continue }
                mapping.parts[place].table = relative(files.absolute(table))
            }
        }
        for (place, part) in mapping.parts.enumerated() {
            guard let count = netCountSuspects.first(where: { $0.part.table == part.table }),
                report.questions.contains(where: { $0.subject == part.subject(count.binding.path) })
            else { continue }
            mapping.parts[place].bindings.append(count.binding)
        }
        let feeds: ConfigValue? =
            switch options.feedFolder.map(Feeds.Setting.folder) ?? config.feeds {
            case nil: nil
            case .folder(let folder): file(folder)
            case .files(let files):
                ConfigValue(
                    files.map(\.id).withoutRepeats.map { id in
                        (id.description, .list(files.filter { $0.id == id }.map { file($0.path) }))
                    })
            }
        let isEndInDoubt = report.questions.contains(where: \.isAboutEnds)
        let publish = options.publish.isEmpty ? [] : try inference.settings.publish() + options.publish
        let own: [(String, ConfigValue?)] = [
            ("encoding", config.encoding.map { ConfigValue($0) }),
            ("currency", inferredCurrency.map { ConfigValue($0.code) }),
            ("decimalSeparator", config.decimalSeparator.map { ConfigValue($0 == .comma ? "," : ".") }),
            ("dateOrder", config.dateOrder.map { ConfigValue($0.rawValue) }),
            (
                "inclusiveEndDates",
                isEndInDoubt || inference.settings.has(.inclusiveEndDates) || !mapping.hasCalendar
                    ? nil : ends == .allInclusive ? ConfigValue("all") : ConfigValue(ends == .inclusiveForSeasons)
            ),
            ("publish", ConfigValue(publish)), ("idsAsStrings", options.idsAsStrings ? ConfigValue(true) : nil),
            ("feeds", feeds),
            ("exchangeRates", config.ratesPath.map(file)),
            (
                "sameIds",
                ConfigValue(
                    config.sameIDs.sorted { $0.key.precedes($1.key) }.map {
                        ($0.key.description, ConfigValue($0.value))
                    })
            ),
        ]
        let given = RawSettings.Name.allCases.map { name in
            (name.rawValue, config.settings.values[name].map { ConfigValue.json(String(decoding: $0, as: UTF8.self)) })
        }
        // Once it is stated, a spelling is trusted further than the other values would justify.
        let settled = report.problemCount == 0 ? survey.settled : []
        var seen = Set<String>()
        let members = ConfigValue([("version", ConfigValue(CatalogConfig.version))] + own + given + settled).members
            .filter { seen.insert($0.0).inserted }
        return ConfigValue(members + mapping.written).laidOut() + "\n"
    }
}

extension Mapping {
    fileprivate var hasCalendar: Bool {
        parts.contains { $0.kind.isDated && $0.kind != .bookings && $0.has(RowField.endDate) }
    }
}
