#include "core/base/format.h"
#include "core/inspect/topic_phrases.h"
#include "tests/support/fixtures.h"

using namespace phrasescope;

class TopicPhrasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noPhraseIsAFragment() {
        const std::vector<std::vector<std::string_view>> texts{
            {"flights to New York", "New York is far", "leaving New York soon", "I love New York"},
            {"please top up", "top up twice", "cannot top up today", "one top up"}};
        const auto phrases = topicPhrases(texts, 20);
        QCOMPARE(phrases[0].at(0).text, "New York");
        QCOMPARE(phrases[1].at(0).text, "top up");
        for (const char* fragment : {"New", "York", "top", "up"}) {
            QVERIFY2(std::ranges::count(phrases[0], fragment, &Phrase::text) +
                             std::ranges::count(phrases[1], fragment, &Phrase::text) ==
                         0,
                     fragment);
        }
    }

    static void namesStayWhole() {
        // "New" is in every topic and never ends a clause, as "the" is.
        std::vector<std::string> owned;
        for (const char* subject : {"New York", "New Delhi", "New Mexico", "Eric E. Schmidt -LRB- Google -RRB-"}) {
            for (int i = 0; i < 12; ++i) {
                owned.push_back(formatted("w{} the w{} {} , w{}", i, i + 20, subject, i + 40));
            }
        }
        std::vector<std::vector<std::string_view>> texts(4);
        for (std::size_t i = 0; i < owned.size(); ++i) {
            texts[i / 12].emplace_back(owned[i]);
        }
        const auto phrases = topicPhrases(texts, 20);
        QCOMPARE(phrases[0].at(0).text, "New York");
        QCOMPARE(phrases[3].at(0).text, "Eric E. Schmidt");
        QVERIFY(std::ranges::none_of(phrases[3],
                                     [](const Phrase& phrase) { return phrase.text.find("RB") != std::string::npos; }));
    }
};

QTEST_GUILESS_MAIN(TopicPhrasesTest)
#include "topic_phrases_test.moc"
