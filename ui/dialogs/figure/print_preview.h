#pragma once

#include <QImage>
#include <QWidget>
#include <optional>
#include <vector>

namespace phrasescope {

/// A picture of a page, as large as fits.
class PrintPreview : public QWidget {
    Q_OBJECT

public:
    PrintPreview();

    void setPicture(QImage picture);
    /// The boxes of the labels that can be dragged, in the units of `clicked`.
    void setLabels(std::vector<QRectF> boxes);
    void setGrey(bool grey);
    const QImage& picture() const { return m_picture; }
    /// The picture's rectangle in the widget.
    QRectF page() const;

    QSize sizeHint() const override { return {620, 440}; }
    QSize minimumSizeHint() const override { return {300, 200}; }

Q_SIGNALS:
    /// The position is measured from the page's top left corner, in units of the page's width.
    void clicked(QPointF position);
    void labelDragged(std::size_t label, QPointF shift);
    void resized();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { Q_EMIT resized(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QPointF onPage(QPointF position) const;
    std::optional<std::size_t> labelAt(QPointF position) const;

    QImage m_picture;
    std::vector<QRectF> m_labels;
    std::optional<std::size_t> m_held; ///< the label under the pressed button
    QLineF m_drag;                     ///< from where the button was pressed to where the pointer is
    bool m_grey = false;
};

} // namespace phrasescope
