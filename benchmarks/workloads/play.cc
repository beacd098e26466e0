// Parses a play with TinyXML-2, numbers its lines, prints it, and starts again from that text.
#include <cstdio>
#include <functional>
#include <string>

#include "tinyxml2.h"

using namespace tinyxml2;

static void number_lines(XMLElement *element, int &count) {
  for (; element; element = element->NextSiblingElement()) {
    if (XMLUtil::StringEqual(element->Name(), "LINE"))
      element->SetAttribute("number", element->IntAttribute("number") + ++count);
    number_lines(element->FirstChildElement(), count);
  }
}

int main(int argc, char **argv) {
  XMLDocument play;
  if (argc != 2 || play.LoadFile(argv[1]) != XML_SUCCESS)
    return 1;
  for (int round = 0; round < 150; round++) {
    int count = 0;
    number_lines(play.RootElement(), count);
    XMLPrinter printer(nullptr, round % 2 == 0);
    play.Print(&printer);
    std::printf("%d %zx\n", count, std::hash<std::string>()(printer.CStr()));
    if (play.Parse(printer.CStr()) != XML_SUCCESS)
      return 1;
  }
}
