/// The one English word that stands for each short form, synonym, and Spanish, French, German, Italian, Dutch or
/// Portuguese word. Names are judged after it, so every rule about them holds in all these languages.
enum Glossary {
    /// Languages share them, and run them together with a noun: `mínimas`, `Mindestnächte`.
    static let boundStems: KeyValuePairs = [
        "minim": "min", "mindest": "min", "maxim": "max", "massim": "max", "hochst": "max",
    ]

    static let words = [measures, money, things, contractions].joined().reduce(into: [String: [String]]()) {
        words, entry in
        for word in Words.set(entry.value) { words[word] = entry.key.split(separator: " ").map(String.init) }
    }

    private static let measures: KeyValuePairs = [
        "min": "mini mind shortest fewest least smallest", "max": "maxi longest largest biggest",
        "stay": "sejour estancia estadia soggiorno aufenthalt aufenthalts verblijf permanenza",
        "duration": "duracion duree dauer durata duur duracao",
        "guest": """
        person people pax pers occupant traveler traveller head huesped huespede persona persone personne personen \
        pessoa hospede ospite ospiti voyageur gast gaste gaeste gasten
        """,
        "adult": "adulto adulte adulti erwachsene volwassenen",
        "child": "children kid nino enfant kinder kinderen bambini crianca",
        "capacity":
            "capacidad capacite capacita capacidade capaciteit kapazitat belegung couchage slaapplaatsen lotacao",
        "night": "nightly noche nuit nuitee nacht nachte naechte nachten notte notti noite ubernachtung ubernachtungen",
        "day": "daily dia diario diaria jour journalier giorno giorni giornaliero giornaliera tage tages dagen",
        "week": "weekly wk semana semanal semaine hebdo hebdomadaire woche wochen settimana settimanale weken",
        "weekend": "wochenende wochenend finde",
        "month": "monthly mensual mensal mensuel mensile mese mois monat monats monatlich maand",
        "guest night": "pppn", "date": "fecha datum dt", "count": "number num no nb nr cnt anzahl aantal numero",
        "range": "rango", "period": "periodo periode zeitraum", "average": "avg",
        "percent": "pct percentage perc prozent porcentaje pourcentage percentuale",
        "extra": "additional addl add adicional supplementaire aggiuntivo zusatz",
    ]

    /// As older databases cut their names down.
    private static let contractions: KeyValuePairs = [
        "night": "nght ngt nite nts nt pn", "rate": "rt", "price": "prc", "amount": "amt", "cleaning": "cln clng",
        "active": "actv", "flag": "flg", "name": "nm", "property": "prop", "accommodation": "accom accomm",
        "apartment": "apt", "room": "rm", "hotel": "htl", "booking": "rsv resv bkg bkng", "arrival": "arr",
        "occupancy": "occ", "status": "sts stat", "master": "mstr", "header": "hdr", "detail": "dtl", "code": "cd",
        "weekend": "wknd wkend", "weekday": "wkday weeknight", "charge": "chg chrg",
    ]

    private static let money: KeyValuePairs = [
        "price": "precio prix preis preise prezzo preco prijs prijzen harga listino",
        "tariff": "tarif tarifa tariffa tarief", "rent": "alquiler loyer miete affitto huur aluguel aluguer",
        "cost": "coste costo cout custo kosten gasto spese",
        "fee": "frais gebuhr gebuhren gebuehr taxa pauschale forfait",
        "supplement": "suplemento supplemento zuschlag aufschlag aufpreis toeslag recargo",
        "cleaning":
            "limpieza menage nettoyage reinigung reinigungs endreinigung pulizia pulizie limpeza schoonmaak eindschoonmaak",
        "tax": "taxe tassa tasa impuesto imposto imposta steuer kurtaxe ortstaxe belasting toeristenbelasting",
        "discount": "descuento remise reduction rabatt sconto korting desconto",
        "deposit":
            "fianza garantie garantia guarantee caution kaution cauzione caparra borg waarborg caucao deposito acompte anzahlung",
        "season": "temporada saison stagione seizoen epoca",
    ]

    private static let things: KeyValuePairs = [
        "accommodation": "alojamiento alojamento logement hebergement unterkunft alloggio accommodatie",
        "property": "propiedad propriete objekt immobile imovel propriedade",
        "apartment": "apartamento appartement appartamento appartamenti wohnung wohnungen ferienwohnung fewo",
        "house": "casa maison gite haus ferienhaus huis huisje vivienda woning",
        "availability": "beschikbaarheid disponibilidad disponibilidade disponibilite disponibilita verfugbarkeit",
        "rental": "miet", "room": "habitacion habitacione chambre zimmer quarto kamar kamer", "hotel": "hotele hotei",
        "address": "direccion adresse indirizzo adres endereco", "location": "ubicacion localizacao posizione standort",
        "amenity": "comodidad comodidade equipement ausstattung dotazioni voorziening voorzieningen",
        "city": "ciudad ville stadt citta cidade", "country": "pais pays paese",
        "bedroom": "dormitorio schlafzimmer slaapkamer",
        "booking": "reservation reserva reserve buchung prenotazione prenotazioni buchungen boeking boekingen",
        "closure":
            "sperrzeit sperrzeiten sperrung sperrungen bloqueo bloqueio blocage fermeture chiusura chiusure blokkade",
        "cancelled": "canceled", "image": "img photo picture pic foto imagen bild", "url": "uri href",
        "pet": "mascota haustier haustiere huisdier huisdieren animaux animali animais",
        "dog": "hund hunde perro chien",
        "allowed": "admite admitida admis acceptes erlaubt ammessi toegestaan permitido permitida aceita",
    ]
}
