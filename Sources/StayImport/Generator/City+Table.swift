extension City {
    /// Name | latitude, longitude, usual price, peak month | tax region | neighbourhoods.
    static let table = """
        Paris            |  48.857    2.352 165  7 | france    | Le Marais, Montmartre, Bastille, Belleville
        London           |  51.507   -0.128 180  7 | vat       | Shoreditch, Camden, Notting Hill, Brixton, Islington
        New York         |  40.728  -73.986 220  9 | new-york  | Williamsburg, East Village, Harlem, Astoria, Park Slope
        Rome             |  41.896   12.482 130  6 | rome      | Trastevere, Monti, Prati, Testaccio, San Lorenzo
        Tokyo            |  35.682  139.760 115  4 | japan     | Shinjuku, Asakusa, Shibuya, Ueno, Ikebukuro
        Mexico City      |  19.420  -99.160  70 12 | mexico    | Roma Norte, Condesa, Polanco, Coyoacán, Juárez
        Lisbon           |  38.722   -9.139 110  8 | portugal  | Graça, Príncipe Real, Arroios, Campo de Ourique
        Stockholm        |  59.329   18.069 140  7 | vat       | Södermalm, Vasastan, Östermalm, Kungsholmen
        Los Angeles      |  34.075 -118.300 195  7 | usa       | Koreatown, Los Feliz, Echo Park, Hancock Park
        Rio de Janeiro   | -22.940  -43.200  75  1 | default   | Botafogo, Santa Teresa, Flamengo, Tijuca
        Madrid           |  40.417   -3.704 115  5 | spain     | Sol, Salamanca, Retiro, Argüelles, La Latina
        Buenos Aires     | -34.610  -58.420  55 12 | default   | Almagro, Recoleta, Boedo, Villa Crespo
        São Paulo        | -23.561  -46.656  50 12 | default   | Jardins, República, Aclimação, Pinheiros
        Bangkok          |  13.740  100.545  55  1 | default   | Pathum Wan, Ratchathewi, Sukhumvit, Silom
        Istanbul         |  41.050   28.975  75  8 | default   | Şişli, Mecidiyeköy, Beşiktaş, Beyoğlu
        Cape Town        | -33.945   18.440  95  1 | default   | Gardens, Woodstock, Observatory, Tamboerskloof
        Milan            |  45.464    9.190 135  4 | italy     | Duomo, Porta Venezia, Porta Romana, Sempione, Navigli
        Melbourne        | -37.814  144.963 125  1 | default   | Southbank, Fitzroy, Richmond, Docklands
        Barcelona        |  41.398    2.160 150  7 | spain     | Eixample, Gràcia, El Born, Sant Gervasi, Sants
        Toronto          |  43.665  -79.395 130  7 | canada    | The Annex, Rosedale, Cabbagetown, Little Italy
        Sydney           | -33.888  151.205 170  1 | default   | Surry Hills, Darlinghurst, Paddington, Glebe
        Copenhagen       |  55.680   12.560 165  7 | vat       | Indre By, Østerbro, Christianshavn, Frederiksberg
        Berlin           |  52.520   13.405 110  7 | germany   | Mitte, Prenzlauer Berg, Friedrichshain, Moabit
        Athens           |  37.984   23.728  80  8 | greece    | Psyri, Kypseli, Pangrati, Kerameikos, Koukaki
        Seoul            |  37.565  126.980  75 10 | default   | Myeongdong, Bukchon, Dongdaemun, Hongdae
        Vienna           |  48.208   16.373 105 12 | germany   | Innere Stadt, Leopoldstadt, Landstraße, Josefstadt
        Austin           |  30.267  -97.743 175  3 | usa       | Downtown, Hyde Park, East Austin, Clarksville, Zilker
        Dubai            |  25.185   55.285 180  1 | emirates  | Business Bay, Za'abeel, Meydan, Al Wasl
        Florence         |  43.770   11.255 145  6 | italy     | Santa Croce, Le Cure, Gavinana, San Frediano
        San Diego        |  32.740 -117.145 205  7 | usa       | Hillcrest, Normal Heights, South Park, Mission Hills
        Porto            |  41.158   -8.615  90  8 | portugal  | Cedofeita, Paranhos, Bonfim, Boavista
        Budapest         |  47.498   19.060  70  8 | default   | Erzsébetváros, Terézváros, Józsefváros, Víziváros
        Prague           |  50.083   14.425  95  7 | default   | Staré Město, Holešovice, Vinohrady, Malá Strana
        Amsterdam        |  52.366    4.890 215  7 | amsterdam | Grachtengordel, Noord, Oost, Oud-West, De Pijp
        Montréal         |  45.515  -73.580 110  7 | canada    | Le Plateau, Rosemont, Vieux-Montréal, Outremont
        Osaka            |  34.675  135.505  85  4 | japan     | Shinsaibashi, Umeda, Tennoji, Horie, Namba
        Kraków           |  50.061   19.937  70  7 | default   | Stare Miasto, Prądnik, Kazimierz, Krowodrza
        Nashville        |  36.160  -86.780 200 10 | usa       | The Gulch, East Nashville, Napier, Midtown
        Marrakesh        |  31.630   -7.995  70  4 | default   | Medina, Daoudiate, Mellah, Guéliz
        Medellín         |   6.235  -75.580  60 12 | default   | Laureles, La Candelaria, El Poblado, Belén
        Chicago          |  41.900  -87.670 160  7 | usa       | Wicker Park, Lincoln Park, West Loop, Humboldt Park
        Edinburgh        |  55.945   -3.195 175  8 | vat       | Old Town, Leith, Newington, Haymarket
        Seville          |  37.389   -5.990 115  4 | spain     | Santa Cruz, Macarena, Nervión, Triana
        Naples           |  40.865   14.245  90  8 | italy     | Sanità, Capodimonte, San Lorenzo Maggiore, Vomero
        Miami            |  25.775  -80.225 190  2 | usa       | Little Havana, Wynwood, Brickell, Flagami
        Valencia         |  39.470   -0.376 110  8 | spain     | El Carmen, Benimaclet, Ruzafa, Campanar
        Kuala Lumpur     |   3.148  101.705  45 12 | default   | Bukit Bintang, Ampang, Pudu, Bangsar
        Santiago         | -33.440  -70.640  50  1 | default   | Lastarria, Bellavista, Ñuñoa, Barrio Brasil
        Munich           |  48.137   11.575 150  9 | germany   | Altstadt, Schwabing, Haidhausen, Maxvorstadt
        Lyon             |  45.760    4.840  95 12 | france    | Presqu'île, Croix-Rousse, Guillotière, Fourvière
        San Francisco    |  37.765 -122.435 200  9 | usa       | The Castro, Nob Hill, Mission, Haight-Ashbury
        Málaga           |  36.730   -4.430 115  8 | spain     | Centro Histórico, Ciudad Jardín, La Victoria, Carranque
        Dublin           |  53.345   -6.265 170  7 | vat       | Temple Bar, Drumcondra, Ballsbridge, Stoneybatter
        New Orleans      |  29.955  -90.080 170  2 | usa       | French Quarter, Tremé, Marigny, Mid-City
        Brussels         |  50.846    4.352 105  7 | default   | Sablon, Schaerbeek, Ixelles, Molenbeek
        Seattle          |  47.620 -122.315 175  7 | usa       | Capitol Hill, Montlake, Madrona, Belltown
        Bordeaux         |  44.838   -0.580 105  8 | france    | Saint-Pierre, Chartrons, La Bastide, Caudéran
        Vancouver        |  49.255 -123.110 160  7 | canada    | Mount Pleasant, Gastown, Kensington, Fairview
        Lima             | -12.105  -77.025  45  1 | default   | Miraflores, San Borja, Surco, San Isidro
        Oslo             |  59.925   10.745 140  7 | vat       | St. Hanshaugen, Sagene, Grünerløkka, Majorstuen
        Taipei           |  25.042  121.540  75 12 | default   | Da'an, Songshan, Xinyi, Ximending
        Washington       |  38.910  -77.030 165  4 | usa       | Logan Circle, Petworth, NoMa, Georgetown
        Warsaw           |  52.230   21.012  75  7 | default   | Śródmieście, Praga, Powiśle, Wola, Ochota
        Bogotá           |   4.650  -74.070  40 12 | default   | Chapinero, Chicó, La Macarena, Salitre
        Kyoto            |  35.005  135.765 130  4 | japan     | Kawaramachi, Demachiyanagi, Higashiyama, Nijo
        Denver           |  39.740 -104.985 145  7 | usa       | Uptown, Five Points, Cheesman Park, Highland
        Marseille        |  43.295    5.395 100  8 | france    | Cours Julien, Chartreux, La Timone, Le Panier
        Hong Kong        |  22.320  114.170 105 12 | default   | Mong Kok, Kowloon Tong, Hung Hom, Sham Shui Po
        Auckland         | -36.870  174.760 120  1 | default   | Mount Eden, Parnell, Epsom, Grey Lynn
        Bologna          |  44.494   11.343 115  9 | italy     | Quadrilatero, Bolognina, Murri, Saragozza
        Chiang Mai       |  18.788   98.987  40  1 | default   | Old City, Chang Phueak, Wat Ket, Nimman
        Boston           |  42.343  -71.090 205  9 | usa       | Back Bay, Beacon Hill, South End, Fenway
        Split            |  43.515   16.455 115  8 | default   | Gripe, Brda, Mertojak, Varoš
        Hamburg          |  53.560    9.985 120  7 | germany   | Sternschanze, Winterhude, St. Georg, Altona
        Singapore        |   1.305  103.845 140 12 | default   | Orchard, Novena, Kampong Glam, Tanglin
        Nice             |  43.715    7.262 130  8 | france    | Libération, Cimiez, Riquier, Saint-Philippe
        Manchester       |  53.480   -2.240 125  7 | vat       | Northern Quarter, Cheetham Hill, Ardwick, Salford
        Ho Chi Minh City |  10.778  106.695  40  1 | default   | Bến Thành, Đa Kao, Thủ Thiêm, Bàn Cờ
        Portland         |  45.520 -122.660 125  7 | usa       | Buckman, Irvington, Hawthorne, Pearl District
        Thessaloniki     |  40.645   22.950  60  8 | greece    | Ano Poli, Sykies, Toumba, Ladadika
        Zürich           |  47.380    8.535 190  7 | default   | Langstrasse, Unterstrass, Hottingen, Albisrieden
        Helsinki         |  60.185   24.940 115  7 | vat       | Töölö, Vallila, Kallio, Meilahti
        Reykjavík        |  64.135  -21.900 195  7 | default   | Hlíðar, Laugardalur, Fossvogur, Vesturbær
        Oaxaca           |  17.065  -96.723  55 11 | mexico    | Centro, Reforma, Santa Lucía, Marquesado
        Turin            |  45.068    7.680  85 10 | italy     | Crocetta, Aurora, Borgo Po, Cit Turin, San Salvario
        Tbilisi          |  41.705   44.795  45  8 | default   | Vera, Chugureti, Avlabari, Vake
        Brisbane         | -27.470  153.025 140 12 | default   | South Bank, Fortitude Valley, Kangaroo Point, Milton
        Palermo          |  38.118   13.350  80  8 | italy     | Capo, Politeama, Kalsa, Zisa
        Bucharest        |  44.435   26.100  55  8 | default   | Lipscani, Floreasca, Vitan, Cotroceni
        Nairobi          |  -1.285   36.795  50  8 | default   | Kilimani, Westlands, Upper Hill, Lavington
        Granada          |  37.177   -3.598  90  4 | spain     | Sagrario, Albaicín, Realejo, Ronda
        Tallinn          |  59.425   24.745  75  7 | vat       | Veerenni, Kadriorg, Juhkentali, Kristiine
        Hanoi            |  21.028  105.840  35 11 | default   | Hoàn Kiếm, Trúc Bạch, Hai Bà Trưng, Ba Đình
        Québec           |  46.810  -71.230 125  7 | canada    | Saint-Roch, Limoilou, Vieux-Québec, Saint-Sauveur
        Cusco            | -13.520  -71.975  40  7 | default   | San Blas, San Cristóbal, Wanchaq, Santa Ana
        Ljubljana        |  46.052   14.506 100  8 | default   | Center, Bežigrad, Poljane, Rožna Dolina
        Salzburg         |  47.803   13.045 150  8 | germany   | Andräviertel, Schallmoos, Parsch, Maxglan
        Jaipur           |  26.912   75.800  35 12 | default   | C-Scheme, Pink City, Adarsh Nagar, Civil Lines
        Queenstown       | -45.020  168.680 210  1 | default   | Queenstown Hill, Arthurs Point, Frankton
        Tromsø           |  69.665   18.950 175  1 | vat       | Sentrum, Breivika, Tromsdalen
        """

    /// The neighbourhoods of the first cities, which make up a small catalog and so are seen on maps.
    static let knownCentres: [String: (Double, Double)] = [
        "Le Marais": (48.859, 2.360),
        "Montmartre": (48.887, 2.341),
        "Bastille": (48.853, 2.375),
        "Belleville": (48.872, 2.384),
        "Shoreditch": (51.526, -0.078),
        "Camden": (51.540, -0.143),
        "Notting Hill": (51.512, -0.203),
        "Brixton": (51.461, -0.115),
        "Islington": (51.540, -0.102),
        "Williamsburg": (40.711, -73.950),
        "East Village": (40.728, -73.989),
        "Harlem": (40.811, -73.947),
        "Astoria": (40.764, -73.918),
        "Park Slope": (40.672, -73.979),
        "Trastevere": (41.886, 12.468),
        "Monti": (41.895, 12.493),
        "Prati": (41.910, 12.462),
        "Testaccio": (41.877, 12.477),
        "San Lorenzo": (41.897, 12.515),
        "Shinjuku": (35.694, 139.703),
        "Asakusa": (35.715, 139.794),
        "Shibuya": (35.662, 139.700),
        "Ueno": (35.712, 139.777),
        "Ikebukuro": (35.730, 139.711),
        "Roma Norte": (19.418, -99.162),
        "Condesa": (19.411, -99.174),
        "Polanco": (19.433, -99.195),
        "Coyoacán": (19.350, -99.162),
        "Juárez": (19.428, -99.160),
        "Graça": (38.721, -9.130),
        "Príncipe Real": (38.718, -9.149),
        "Arroios": (38.732, -9.135),
        "Campo de Ourique": (38.719, -9.166),
        "Södermalm": (59.314, 18.071),
        "Vasastan": (59.344, 18.047),
        "Östermalm": (59.339, 18.087),
        "Kungsholmen": (59.333, 18.030),
    ]
}
