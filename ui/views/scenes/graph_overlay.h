#pragma once

#include <QImage>
#include <vtkContextItem.h>
#include <vtkImageData.h>
#include <vtkNew.h>

namespace phrasescope {

/// An image over a VTK scene. It has the markers and labels, which keep their size and face the viewer, and are painted
/// by the routines that paint them in an export, so text is plain and has the glyphs of every script.
class GraphOverlay : public vtkContextItem {
public:
    static GraphOverlay* New(); // NOLINT(readability-identifier-naming): VTK's name

    /// The image has a pixel for each of the scene's.
    void setImage(QImage image);
    bool Paint(vtkContext2D* context) override;

private:
    QImage m_image;
    vtkNew<vtkImageData> m_data; ///< refers to the pixels of `m_image`
};

} // namespace phrasescope
