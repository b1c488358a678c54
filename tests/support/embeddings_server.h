#pragma once

#include "core/base/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTcpServer>
#include <QTcpSocket>

#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace phrasescope {

/// An OpenAI-style embeddings server on the loopback interface, with a thread of its own, whose answers a test can
/// spoil.
class EmbeddingsServer {
public:
    struct Request {
        int number = 0; ///< counted from 0 since the last `answerBy`
        QString head;   ///< the request line and the headers
        QJsonObject body;
        QStringList texts;
    };
    /// Gives the bytes to send before the connection is closed.
    using Answer = std::function<std::string(const Request&)>;

    static constexpr int kDimensions = 8;
    /// An answer that never comes: the connection stays open until the client leaves.
    static constexpr const char* kSilence = "silence";

    EmbeddingsServer() {
        std::promise<int> listening;
        auto port = listening.get_future();
        m_thread = std::jthread([this, bound = std::move(listening)](const std::stop_token& stop) mutable {
            QTcpServer server;
            server.listen(QHostAddress::LocalHost);
            bound.set_value(server.serverPort());
            while (!stop.stop_requested()) {
                if (server.hasPendingConnections() || server.waitForNewConnection(10)) { // one wait may accept several
                    serve(*std::unique_ptr<QTcpSocket>(server.nextPendingConnection()), stop);
                }
            }
        });
        m_port = port.get();
    }

    std::string url() const { return formatted("http://127.0.0.1:{}/v1", m_port); }

    /// Sets how requests are answered, and forgets those so far.
    void answerBy(Answer answer) {
        const std::scoped_lock lock(m_mutex);
        m_answer = std::move(answer);
        m_requests.clear();
    }

    std::vector<Request> requests() const {
        const std::scoped_lock lock(m_mutex);
        return m_requests;
    }

    QStringList texts() const {
        QStringList all;
        for (const Request& request : requests()) {
            all << request.texts;
        }
        return all;
    }

    /// Counts the text's words in a few buckets, so that texts with the same words lie together.
    static std::vector<float> vectorOf(const QString& text, int dimensions = kDimensions) {
        std::vector<float> vector(dimensions);
        for (const QString& word : text.split(' ')) {
            vector[qChecksum(word.toUtf8()) % dimensions] += 1 + static_cast<float>(word.size()) / 16;
        }
        return vector;
    }

    static std::string http(int status, const std::string& body, const std::string& headers = {}) {
        return formatted("HTTP/1.1 {} Status\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}", status, headers,
                         body.size(), body);
    }

    /// A right answer, with the last text's vector first.
    static std::string vectorsIn(const Request& request, int dimensions) {
        QJsonArray data;
        for (int index = 0; const QString& text : request.texts) {
            QJsonArray numbers;
            for (const float number : vectorOf(text, dimensions)) {
                numbers << number;
            }
            data.prepend(QJsonObject{{"index", index++}, {"embedding", numbers}});
        }
        return http(200, QJsonDocument(QJsonObject{{"data", data}}).toJson().toStdString());
    }

    static std::string vectors(const Request& request) { return vectorsIn(request, kDimensions); }

private:
    void serve(QTcpSocket& socket, const std::stop_token& stop) {
        QByteArray bytes;
        while (!bytes.contains("\r\n\r\n") && socket.waitForReadyRead()) {
            bytes += socket.readAll();
        }
        Request request;
        request.head = bytes.left(bytes.indexOf("\r\n\r\n"));
        bytes.remove(0, request.head.size() + 4);
        const int length = request.head.section("Content-Length: ", 1).section('\r', 0, 0).toInt();
        while (bytes.size() < length && socket.waitForReadyRead()) {
            bytes += socket.readAll();
        }
        request.body = QJsonDocument::fromJson(bytes).object();
        request.texts = request.body["input"].toVariant().toStringList();
        std::unique_lock lock(m_mutex);
        request.number = static_cast<int>(m_requests.size());
        m_requests.push_back(request);
        const std::string answer = m_answer(request);
        lock.unlock();
        if (answer == kSilence) {
            while (!stop.stop_requested() && socket.state() == QAbstractSocket::ConnectedState) {
                socket.waitForReadyRead(10);
            }
            return;
        }
        socket.write(QByteArray::fromStdString(answer));
        while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten()) {
        }
        socket.close();
    }

    mutable std::mutex m_mutex;
    Answer m_answer = vectors;
    std::vector<Request> m_requests;
    int m_port = 0;
    std::jthread m_thread;
};

} // namespace phrasescope
