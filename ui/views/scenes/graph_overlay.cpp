#include "ui/views/scenes/graph_overlay.h"

#include <vtkContext2D.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

namespace phrasescope {

vtkStandardNewMacro(GraphOverlay);

void GraphOverlay::setImage(QImage image) {
    m_image = std::move(image).convertToFormat(QImage::Format_RGBA8888).flipped(Qt::Vertical);
    const vtkNew<vtkUnsignedCharArray> pixels;
    pixels->SetNumberOfComponents(4);
    pixels->SetArray(m_image.bits(), m_image.sizeInBytes(), 1);
    m_data->SetDimensions(m_image.width(), m_image.height(), 1);
    m_data->GetPointData()->SetScalars(pixels);
}

bool GraphOverlay::Paint(vtkContext2D* context) {
    if (!m_image.isNull()) {
        context->DrawImage(0, 0, m_data);
    }
    return true;
}

} // namespace phrasescope
